version: 1
extends: level
map: maps/level1.tmx
entities:
  stage: { level: 0, music: music/meadow.ogg }
  banner: { text: level1 }
  sky: { backdrop: { image: images/day_sky.png, layer: -210 } }
  clouds: { position: [0, 2], backdrop: { image: images/day_clouds.png, parallax: [0.05, 0], drift: [-3, 0], layer: -209 } }
  mountains: { position: [0, 30], backdrop: { image: images/day_mountains.png, parallax: [0.1, 0.04], layer: -208 } }
  hills: { position: [0, 82], backdrop: { image: images/day_hills.png, parallax: [0.22, 0.1], layer: -207 } }
  pines: { position: [0, 94], backdrop: { image: images/day_pines.png, parallax: [0.42, 0.22], layer: -206 } }
