version: 1
map: { file: garden.ldtk, level: Garden, solid: [hedge, water] }
lighting: { ambient: "#6a6fa8" }
transition: { kind: iris, seconds: 0.4 }
on: { pause: { push: pause } }

prefabs:
  hero:
    name: hero
    sprite: { sheet: robot.yaml, offset: [0, 3], sort_y: true }
    animator: { run: walk }
    collider: { shape: { box: [10, 6] } }
    top_down_player: { speed: 80 }
    light: { radius: 56, color: "#a0a090" }
  gem:
    sprite: { image: gem.png, sort_y: true }
    collider: { shape: { circle: 5 }, sensor: true }
    light: { radius: 20, color: "#50b0d0" }
    tween: { seconds: 0.7, move_by: [0, -3], repeat: ping_pong }
    on_touch: { by: hero, do: [{ signal: gem }, { burst: effects/sparkle.yaml }, despawn] }
  lamp:
    sprite: { image: lamp.png, offset: [0, -6], sort_y: true }
    collider: { shape: { circle: 2 } }
    children:
      flame:
        position: [0, -9]
        light: { radius: 64, color: "#e0a050", flicker: 0.05 }
        emitter: effects/fireflies.yaml
  slime:
    sprite: { image: slime.png, offset: [0, -1], sort_y: true }
    collider: { shape: { box: [10, 6] } }
    enemy: { speed: 18, range: 28, chase: hero, sight: 56, chase_speed: 40 }
    on_touch: { by: hero, do: [{ shake: 4 }, restart] }

entities:
  camera:
    tracking_camera: { target: hero, dead_zone: [24, 16] }
  score:
    screen: true
    position: [6, 4]
    text: { text: "Gems {0}/7", size: 10, bold: true, anchor: [0, 0], outline: "#1a1c2c" }
