version: 1
name: Farlight
extends: dark
colors:
  backdrop: "#04060ea8"
  surface: "#101828"
  raised: "#172238"
  border: "#2c4166"
  control: "#1f2f4d"
  control_border: "#3a5480"
  field: "#0a101c"
  track: "#34496f"
  muted: "#9fb1d0"
  accent: "#5fd8ff"
  danger: "#ff8078"
  warning: "#ffcf5c"
sizes:
  padding: 16
  radius: 4
