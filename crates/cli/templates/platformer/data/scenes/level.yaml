# Each object of the map becomes the prefab that its class names. Edit either while the game runs.
version: 1
map: maps/level.tmx
gravity: [0, 900]
transition: { kind: iris, seconds: 0.35 }
modules: [pause]

prefabs:
  fox:
    name: fox
    position: [0, 8.5] # at its feet, where the dust rises
    sprite: { sheet: sheets/fox.yaml, offset: [0, -8.5], layer: 5 }
    animator: {}
    collider: { shape: { box: [10, 14] }, offset: [0, -6] }
    platform_player:
      speed: 100
      jump_height: 54
      on_jump: [{ signal: jump }, { burst: effects/dust.yaml }]
      on_land: [{ burst: effects/dust.yaml }]
  coin:
    sprite: sheets/coin.yaml
    animation: spin
    collider: { shape: { circle: 7 }, sensor: true }
    on_touch: { by: fox, do: [{ signal: coin }, { burst: effects/sparkle.yaml }, despawn] }
  danger:
    on_touch: { by: fox, do: [{ signal: hurt }, { shake: 4 }, restart] }
  slime:
    prefab: danger
    sprite: sheets/slime.yaml
    animator: {}
    collider: { shape: { box: [12, 9] }, offset: [0, 1.5] }
    enemy: { speed: 20, range: 20 }
  pit:
    prefab: danger
    collider: { sensor: true }
    properties: { size: collider.shape.box }
  beacon:
    sprite: sheets/beacon.yaml
    collider: { shape: { box: [16, 140] }, offset: [0, -50], sensor: true }
    on_touch: { by: fox, once: true, do: [{ signal: goal }, { play: lit }, { spawn: win }] }
  win:
    timer: { seconds: 0.8, do: { push: won } }

entities:
  camera:
    tracking_camera: { target: fox, offset: [0, -30], dead_zone: [16, 36], look_ahead: 30 }
  sky:
    backdrop: { image: images/day_sky.png, layer: -204 }
  clouds:
    backdrop: { image: images/day_clouds.png, parallax: [0.05, 0], drift: [-3, 0], layer: -203 }
  mountains:
    position: [0, 30]
    backdrop: { image: images/day_mountains.png, parallax: [0.1, 0.04], layer: -202 }
  hills:
    position: [0, 90]
    backdrop: { image: images/day_hills.png, parallax: [0.25, 0.1], layer: -201 }
  purse:
    screen: true
    position: [12, 12]
    sprite: sheets/coin.yaml
  score:
    screen: true
    position: [22, 12]
    text: { text: "{0}", size: 12, bold: true, anchor: [0, 0.5], outline: "#1f1630" }
