version: 1
include: [prefabs/screen.yaml]
background: "#1f163090"
on:
  inventory: pop
  pause: pop
prefabs:
  caption: { prefab: words, text: { anchor: [1, 0.5], color: "#e3c4a8" } }
entities:
  card: card
  heading: { prefab: heading, position: [160, 39], text: satchel }
  hearts_caption: { prefab: caption, position: [152, 60], text: hearts }
  hearts: { prefab: hearts, position: [168.5, 60.5] }
  gems_caption: { prefab: caption, position: [152, 74], text: gems }
  gems: { prefab: gems, position: [182.5, 74.5] }
  key_icon: { prefab: icon, position: [214, 74], sprite: images/key.png, gauge: { of: key } }
  coins_caption: { prefab: caption, position: [152, 88], text: coins }
  coins: { prefab: coins, position: [168, 88] }
  berries_caption: { prefab: caption, position: [152, 102], text: berries }
  berries: { prefab: berries, position: [168.5, 102.5] }
  choices:
    prefab: words
    position: [160, 120]
    menu:
      spacing: 12
      width: 180
      on_move: { signal: land }
      items:
        - { text: eat-berry, do: { signal: eat } }
        - { text: buy-berry, do: { signal: buy } }
        - { text: ui.back, do: pop }
