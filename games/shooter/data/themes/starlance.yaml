version: 1
name: Starlance
colors:
  backdrop: "#0b0a1cb0"
  surface: "#12132e"
  raised: "#0b0a1c"
  border: "#34407a"
  control: "#1f2655"
  control_border: "#4a5fa8"
  field: "#0b0a1c"
  track: "#34407a"
  muted: "#a9b8d8"
  accent: "#7df3ff"
  on_accent: "#0b0a1c"
  selection: "#1b3f94"
  focus: "#ffcf3f"
