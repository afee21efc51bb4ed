version: 1
extends: level
map: maps/level2.tmx
entities:
  stage: { level: 1, music: music/ramparts.ogg }
  banner: { text: level2 }
  camera: { emitter: effects/leaves.yaml }
  sky: { backdrop: { image: images/dusk_sky.png, layer: -210 } }
  stars: { backdrop: { image: images/stars.png, layer: -209 } }
  clouds: { position: [0, 14], backdrop: { image: images/dusk_clouds.png, parallax: [0.05, 0], drift: [-4, 0], layer: -208 } }
  mountains: { position: [0, 92], backdrop: { image: images/dusk_mountains.png, parallax: [0.1, 0.05], layer: -207 } }
  ruins: { position: [0, 96], backdrop: { image: images/dusk_ruins.png, parallax: [0.3, 0.18], layer: -206 } }
