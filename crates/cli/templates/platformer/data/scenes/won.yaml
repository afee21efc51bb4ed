version: 1
background: "#1f163080"

entities:
  praise:
    position: [160, 56]
    text: { text: Well done!, size: 24, bold: true, color: "#ffd24d", outline: "#1f1630" }
  menu:
    position: [160, 96]
    text: { size: 12, bold: true, outline: "#1f1630" }
    menu:
      items:
        - { text: Play again, do: restart }
        - { text: Quit, do: quit }
