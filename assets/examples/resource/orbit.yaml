# Edit and save this while the example runs. A mistake keeps the last good version.
planets:
  - { distance: 150, radius: 18, speed: 1.6, color: "#f77622" }
  - { distance: 270, radius: 32, speed: 0.9, color: "#5ad1e6" }
  - { distance: 400, radius: 24, speed: 0.5, color: "#63c74d" }
