# The parts of the HUD and of the screens between levels.
version: 1
prefabs:
  words: { screen: true, text: { color: "#fff7e8", outline: "#1f1630", layer: 2 } }
  heading: { prefab: words, text: { size: 20, color: "#ffd24d", shadow: "#1f1630" } }
  prompt: { screen: true, tween: { move_by: [0, -2], seconds: 0.5, repeat: ping_pong } }
  card:
    screen: true
    position: [160, 90]
    panel: { size: [220, 132], color: "#2a1b38f4", border: "#e0a868", radius: 4 }
  icon: { screen: true, sprite: { layer: 2 } }
  count: { prefab: words, position: [10, 0], text: { text: "{0}", anchor: [0, 0.5] } }
  heart: { prefab: icon, sprite: sheets/heart.yaml, gauge: { of: hearts, frames: [1, 0] } }
  gem_slot: { prefab: icon, sprite: sheets/gem.yaml, gauge: { of: gem, frames: [4, 0] } }
  hearts:
    screen: true
    children:
      first: { prefab: heart }
      second: { prefab: heart, position: [10, 0], gauge: { index: 1 } }
      third: { prefab: heart, position: [20, 0], gauge: { index: 2 } }
  gems:
    screen: true
    children:
      first: { prefab: gem_slot, position: [-14, 0] }
      second: { prefab: gem_slot, gauge: { index: 1 } }
      third: { prefab: gem_slot, position: [14, 0], gauge: { index: 2 } }
  coins:
    prefab: icon
    sprite: sheets/coin.yaml
    children: { number: { prefab: count, gauge: { of: coins } } }
  berries:
    prefab: icon
    sprite: images/berry.png
    children: { number: { prefab: count, gauge: { of: berries } } }
