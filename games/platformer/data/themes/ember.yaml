version: 1
name: Ember
colors:
  backdrop: "#1f1630a0"
  surface: "#2a1b38"
  raised: "#38264a"
  border: "#e0a868"
  control: "#513a5c"
  control_border: "#76546c"
  field: "#1f1630"
  track: "#76546c"
  text: "#fff7e8"
  muted: "#e3c4a8"
  accent: "#f5a23e"
  on_accent: "#1f1630"
  selection: "#7a4536"
  focus: "#ffd24d"
