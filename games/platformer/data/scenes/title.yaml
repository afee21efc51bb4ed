version: 1
include: [prefabs/screen.yaml]
map: maps/title.tmx
transition: fade
modules: [hints]
on:
  confirm: { push: menu }
entities:
  stage: { music: music/title.ogg }
  camera: { position: [160, 96], camera: {} }
  logo:
    prefab: heading
    position: [160, 36]
    text: { text: Emberfox, size: 40, color: "#ffb040" }
    tween: { move_by: [0, 3], seconds: 1.6, repeat: ping_pong }
  tagline: { prefab: words, position: [160, 66], text: tagline }
  start: { prefab: prompt, position: [160, 104], hint: press-start }
  fox: { position: [251, 134.5], sprite: sheets/fox.yaml, animation: idle }
  beacon: { position: [280, 123.5], sprite: sheets/beacon.yaml, animation: lit, emitter: effects/sparks.yaml }
  sky: { backdrop: { image: images/day_sky.png, layer: -210 } }
  clouds: { position: [0, 2], backdrop: { image: images/day_clouds.png, parallax: [0.05, 0], drift: [-3, 0], layer: -209 } }
  mountains: { position: [0, 42], backdrop: { image: images/day_mountains.png, parallax: [0.1, 0.04], layer: -208 } }
  hills: { position: [0, 92], backdrop: { image: images/day_hills.png, parallax: [0.22, 0.1], layer: -207 } }
  pines: { position: [0, 96], backdrop: { image: images/day_pines.png, parallax: [0.42, 0.22], layer: -206 } }
