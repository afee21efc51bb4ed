# Collision layers: 1 the ground, 2 the fox, 4 creatures, 8 crates and lifts, 16 what the fox touches.
version: 1
prefabs:
  fox:
    name: fox
    tags: [player]
    position: [0, 8.5] # at its feet, where the dust rises
    sprite: { sheet: sheets/fox.yaml, offset: [0, -8.5], layer: 5 }
    animator: {}
    collider: { shape: { box: [10, 14] }, offset: [0, -6], layers: 2 }
    character: { max_fall_speed: 300, push_speed: 45 }
    platform_player:
      speed: 100
      jump_height: 54
      on_jump: [{ signal: jump }, { burst: effects/dust.yaml }]
      on_land: [{ signal: land }, { burst: effects/dust.yaml }]
    hero:
      stomp_speed: 270
      on_hurt: [{ signal: hurt }, { play: hurt }, { shake: 3 }]
      on_faint: [{ signal: hurt }, { burst: effects/embers.yaml }, { shake: 5 }]
    light: { radius: 92, color: "#ffe2b8", flicker: 0.03 }
