version: 1
prefabs:
  creature:
    animator: {}
    collider: { shape: { box: [12, 9] }, offset: [0, 1.5], layers: 4, mask: 11 }
    hazard:
      on_stomp: [{ signal: stomp }, { burst: effects/puff.yaml }, { shake: 1.5 }, despawn]
  slime:
    prefab: creature
    sprite: sheets/slime.yaml
    enemy: { speed: 20 }
  beetle:
    prefab: creature
    sprite: sheets/beetle.yaml
    collider: { offset: [0, 2] }
    enemy: { speed: 26, chase: player, sight: 44, chase_speed: 42 }
    hazard: { on_stomp: [] }
  bat:
    prefab: creature
    sprite: { sheet: sheets/bat.yaml, layer: 501 }
    collider: { shape: { box: [10, 8] }, offset: [0, 0] }
    character: { top_down: true }
    enemy: { speed: 24, range: 28, chase: player, sight: 60, chase_speed: 30 }
  bee:
    prefab: creature
    sprite: sheets/bee.yaml
    collider: { shape: { box: [10, 8] }, mask: 2, sensor: true }
    route: { speed: 24, wait: 0.3 }
    properties: { points: route.points }
