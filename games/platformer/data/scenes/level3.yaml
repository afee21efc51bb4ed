version: 1
extends: level
map: maps/level3.tmx
lighting: { ambient: "#46446a" }
prefabs:
  blaze: { timer: { do: { push: ending } } }
entities:
  stage: { level: 2, music: music/hollow.ogg }
  banner: { text: level3 }
  camera: { emitter: effects/motes.yaml }
  air: { backdrop: { image: images/cave_air.png, layer: -210 } }
  far: { backdrop: { image: images/cave_far.png, parallax: [0.2, 0], layer: -209 } }
  near: { backdrop: { image: images/cave_near.png, parallax: [0.45, 0], layer: -208 } }
