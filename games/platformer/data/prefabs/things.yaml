version: 1
prefabs:
  touchable:
    collider: { shape: { box: [13, 13] }, layers: 16, mask: 2, sensor: true }
  treasure:
    prefab: touchable
    sprite: { layer: 501 } # over the darkness
    tween: { move_by: [0, -3], seconds: 0.8, repeat: ping_pong }
    on_touch: { do: [{ signal: item }, { burst: effects/sparkle.yaml }, despawn] }
  coin:
    prefab: treasure
    without: [tween]
    sprite: sheets/coin.yaml
    animation: spin
    pickup: { item: coin }
    on_touch: { do: [{ signal: coin }, { burst: effects/sparkle.yaml }, despawn] }
  gem:
    prefab: treasure
    sprite: sheets/gem.yaml
    animation: glint
    pickup: { item: gem }
    light: { radius: 36, color: "#60e0d0" }
    on_touch: { do: [{ signal: gem }, { burst: effects/shine.yaml }, despawn] }
  berry: { prefab: treasure, sprite: images/berry.png, pickup: { item: berry } }
  key:
    prefab: treasure
    sprite: images/key.png
    pickup: { item: key }
    light: { radius: 36, color: "#ffd070" }

  crate:
    sprite: images/crate.png
    collider: { shape: { box: [16, 16] }, layers: 8, friction: 1 }
    body: dynamic
    homing: { beyond: 230 }
  lift:
    sprite: images/lift.png
    collider: { shape: { box: [48, 8] }, layers: 8, one_way: true }
    route: { speed: 36, wait: 0.7 }
    light: { radius: 48, color: "#60c0c0" }
    properties: { points: route.points }
  gate:
    sprite: images/gate.png
    collider: { shape: { box: [12, 48] } }
    lock: { on_open: [{ signal: gate }, { spawn: rising_gate }, { shake: 2 }, despawn] }
  rising_gate:
    sprite: images/gate.png
    tween: { move_by: [0, -40], opacity: [1, 0], seconds: 0.5, do: despawn }
  spikes:
    prefab: touchable
    sprite: { sheet: sheets/props.yaml, frame: 4 }
    collider: { shape: { box: [13, 5] }, offset: [0, 5.5] }
    hazard: {}
  spring:
    prefab: touchable
    sprite: sheets/spring.yaml
    animator: {}
    collider: { shape: { box: [16, 9] }, offset: [0, 3] }
    spring: { speed: 470, on_bounce: [{ signal: spring }, { play: bounce }] }
    light: { radius: 40, color: "#ff9090" }
  secret:
    prefab: touchable
    collider: { shape: { box: [16, 16] } }
    false_wall: { layer: false walls }
    on_touch: { do: [{ signal: gate }, despawn] }
    properties: { size: collider.shape.box }
  sign: { sprite: { image: images/sign.png, layer: -1 }, hint: "" }

  lantern:
    prefab: touchable
    tags: [checkpoint]
    sprite: { sheet: sheets/lantern.yaml, layer: -1 }
    collider: { shape: { box: [16, 80] }, offset: [0, -25] }
    on_touch:
      once: true
      do: [{ signal: lantern }, { play: lit }, { spawn: lamplight }, { burst: effects/sparkle.yaml }]
    light: { radius: 30, color: "#8080b0" }
  lamplight:
    light: { radius: 100, color: "#ffcf8a", flicker: 0.06 }
    tween: { scale: [0, 1], seconds: 0.4, ease: back }
  beacon:
    prefab: touchable
    tags: [goal]
    sprite: sheets/beacon.yaml
    collider: { shape: { box: [26, 140] }, offset: [0, -50] }
    on_touch:
      once: true
      do: [{ signal: fanfare }, { play: lit }, { spawn: blaze }, { burst: effects/embers.yaml }]
    light: { radius: 50, color: "#8080b0" }
  blaze:
    prefab: lamplight
    light: { radius: 260 }
    emitter: effects/sparks.yaml
    timer: { seconds: 2, do: { push: cleared } }

  torch:
    sprite: sheets/props.yaml
    animation: torch
    light: { radius: 84, color: "#ffb870", flicker: 0.1 }
  crystal:
    sprite: { sheet: sheets/props.yaml, frame: 12 }
    light: { radius: 62, color: "#70b0ff" }
  toadstool:
    sprite: { sheet: sheets/props.yaml, frame: 13 }
    light: { radius: 56, color: "#50e8c0", flicker: 0.04 }
