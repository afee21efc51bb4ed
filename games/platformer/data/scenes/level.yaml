# What all levels share. Each object of a map becomes the prefab that its class names.
version: 1
include: [prefabs/hero.yaml, prefabs/creatures.yaml, prefabs/things.yaml, prefabs/screen.yaml]
gravity: [0, 900]
transition: { kind: iris, seconds: 0.35 }
modules: [attempt, hints, pause]
on:
  inventory: { push: inventory }
entities:
  camera:
    tracking_camera: { target: fox, offset: [0, -30], dead_zone: [16, 36], look_ahead: 30 }
  hearts: { prefab: hearts, position: [10.5, 10.5] }
  coins: { prefab: coins, position: [52, 10] }
  berries: { prefab: berries, position: [90.5, 10.5] }
  gems: { prefab: gems, position: [294.5, 10.5] }
  key_icon: { prefab: icon, position: [260, 10], sprite: images/key.png, gauge: { of: key } }
  banner:
    prefab: heading
    position: [160, 44]
    tween: { delay: 1.6, seconds: 0.5, opacity: [1, 0], do: despawn }
