# How each example is run for its picture; `src/shot.rs` describes the fields.
audio_effects: {ticks: 85}
audio_music:
  events: |
    - {tick: 5, key: Left, hold: 20}
audio_offline: {prints: 1}
breakout:
  ticks: 58
  events: |
    - {tick: 5, key: Space}
ecs_fountain: {ticks: 200}
ecs_rewind:
  ticks: 200
  events: |
    - {tick: 170, key: Space, hold: 60}
hello: {}
i18n_languages:
  events: |
    - {tick: 5, key: Right, every: 5, times: 2}
input_actions: {}
input_rebinding: {}
net_pong: {online: true, ticks: 110}
physics_playground: {}
physics_rigid: {ticks: 48}
physics_sensors: {ticks: 300}
render_cameras: {}
render_lights:
  events: |
    - {tick: 1, pointer: [960, 540]}
render_panels: {}
render_retained:
  events: |
    - {after: 3, pointer: [900, 540], mouse: left}
    - {after: 3, pointer: [1020, 540], mouse: left}
    - {after: 3, pointer: [1020, 420], mouse: left}
    - {after: 3, pointer: [900, 420], mouse: left}
    - {after: 3, pointer: [780, 660], mouse: left}
    - {after: 3, pointer: [1140, 300], mouse: left}
    - {after: 3, pointer: [1020, 660], mouse: left}
    - {after: 3, pointer: [780, 420], mouse: left}
    - {after: 3, pointer: [1140, 540], mouse: left}
    - {after: 3, pointer: [660, 780], mouse: left}
render_shaders: {flags: --set render.backend=gl}
render_shapes: {}
render_sprites: {ticks: 30}
render_targets: {ticks: 1200}
resource_reload: {}
scene_top_down: {}
spatial_index:
  ticks: 30
  events: |
    - {tick: 1, pointer: [1560, 760]}
spatial_paths:
  events: |
    - {tick: 1, pointer: [1400, 400]}
sprite_animation:
  events: |
    - {tick: 100, key: Right, hold: 60}
storage_slots: {prints: 2}
stress: {ticks: 30}
text_caret:
  crop: [0.1, 0.1, 0.8]
  events: |
    - {tick: 1, pointer: [500, 330], mouse: left, hold: 20}
    - {tick: 10, pointer: [1500, 450]}
text_languages: {}
text_styles: {}
tilemap_dig:
  ticks: 160
  events: |
    - {tick: 1, key: [Down, Right], hold: 70}
    - {tick: 71, key: Right, hold: 90}
tilemap_huge: {ticks: 2}
ui_controls: {crop: [0.16, 0.16, 0.68]}
ui_screens: {crop: [0.18, 0.18, 0.64]}
ui_windows:
  events: |
    - {tick: 20, key: Down, every: 3, times: 3}
    - {tick: 40, key: Enter}
view_particles:
  events: |
    - {tick: 90, pointer: [500, 350], mouse: left}
window_desktop:
  events: |
    - {tick: 5, text: Dear diary}
window_options:
  events: |
    - {tick: 5, key: Digit3}
