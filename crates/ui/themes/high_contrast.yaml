version: 1
name: High contrast
colors:
  backdrop: "#000000e0"
  shadow: "#00000000"
  surface: "#000000"
  raised: "#101010"
  border: "#ffffff"
  control: "#000000"
  control_border: "#ffffff"
  field: "#000000"
  track: "#8a8a8a"
  highlight: "#ffffff"
  text: "#ffffff"
  muted: "#d8d8d8"
  accent: "#3ff0ff"
  on_accent: "#000000"
  selection: "#00505c"
  focus: "#ffee00"
  danger: "#ff9a9a"
  on_danger: "#000000"
  warning: "#ffd24d"
  success: "#6dff9c"
sizes:
  radius: 3
  border: 2
  focus: 3
  shadow: 0
