version: 1
extends: cleared
on:
  confirm: { switch: title }
entities:
  heading: { position: [160, 38], text: the-end }
  thanks: { prefab: words, position: [160, 57], text: thanks }
  gems: { position: [160.5, 75.5] }
