version: 1
background: "#10102090"
on: { pause: pop }

entities:
  frame:
    position: [160, 90]
    panel: { size: [100, 64], color: "#1a1c2c", border: "#8291b5" }
  menu:
    position: [160, 74]
    text: { size: 10, bold: true }
    menu:
      items:
        - { text: Resume, do: pop }
        - { text: Start again, do: restart }
        - { text: Quit, do: quit }
