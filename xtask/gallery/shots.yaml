# How each example is run for its picture; `src/shot.rs` describes the fields.
audio_effects: {}
audio_music: {}
audio_offline: {prints: 1}
breakout:
  ticks: 100
  events: |
    - {tick: 5, key: Space}
ecs_fountain: {ticks: 200}
ecs_rewind:
  ticks: 200
  events: |
    - {tick: 170, key: Space, hold: 60}
hello: {}
i18n_languages: {}
input_actions: {}
input_rebinding: {}
net_pong: {online: true, ticks: 110}
physics_playground: {}
physics_rigid: {}
physics_sensors: {ticks: 300}
render_cameras: {}
render_lights:
  events: |
    - {tick: 1, pointer: [960, 540]}
render_panels: {}
render_retained:
  events: |
    - {tick: 1, pointer: [960, 540], mouse: left}
render_shaders: {flags: --set render.backend=gl}
render_shapes: {}
render_sprites: {ticks: 30}
render_targets: {ticks: 1200}
resource_reload: {}
scene_top_down: {}
spatial_index:
  events: |
    - {tick: 1, pointer: [1200, 400]}
spatial_paths:
  events: |
    - {tick: 1, pointer: [1400, 400]}
sprite_animation:
  events: |
    - {tick: 100, key: Right, hold: 60}
storage_slots: {prints: 2}
stress: {ticks: 30}
text_caret:
  events: |
    - {tick: 1, pointer: [500, 330], mouse: left, hold: 20}
    - {tick: 10, pointer: [1100, 450]}
text_languages: {}
text_styles: {}
tilemap_dig:
  ticks: 160
  events: |
    - {tick: 1, key: [Down, Right], hold: 70}
    - {tick: 71, key: Right, hold: 90}
tilemap_huge: {}
ui_controls: {}
ui_screens: {}
ui_windows: {}
view_particles:
  events: |
    - {tick: 90, pointer: [500, 350], mouse: left}
window_desktop:
  events: |
    - {tick: 5, text: Dear diary}
window_options:
  events: |
    - {tick: 5, key: Digit3}
