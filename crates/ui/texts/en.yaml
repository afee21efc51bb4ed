# The texts of the ready-made screens.
ui.play: Play
ui.new_game: New game
ui.continue: Continue
ui.resume: Resume
ui.restart: Restart
ui.main_menu: Main menu
ui.credits: Credits
ui.options: Options
ui.quit: Quit
ui.menu: Menu
ui.paused: Paused
ui.back: Back
ui.yes: "Yes"
ui.no: "No"
ui.ok: OK
ui.cancel: Cancel
ui.sure: Are you sure?
ui.lose_progress: Progress that is not saved will be lost.
ui.reset: Reset to defaults
ui.percent: "{0}%"
ui.save: Save game
ui.load: Load game
ui.slot.numbered: Slot {0}
ui.slot.auto: Autosave
ui.slot.empty: Empty
ui.slot.damaged: Damaged
ui.slot.newer: Saved by a newer version of the game
ui.slot.unreadable: Cannot be read
ui.slot.lost: This save is damaged, and has no previous version.
ui.slot.restore_ask: This save is damaged. Go back to its previous version ({0})?
ui.slot.restore: Restore
ui.slot.overwrite_ask: Replace this save with the current game?
ui.slot.overwrite: Overwrite
ui.slot.delete_ask: Delete this save? That cannot be undone.
ui.slot.delete: Delete
ui.slot.saved: The game is saved.
ui.slot.failed: That did not work
ui.slot.disk_full: The disk is full. Free some space and try again.
ui.slot.read_only: The folder of saves cannot be written to.
ui.age.now: just now
ui.age.minutes: "{0, plural, one {# minute ago} other {# minutes ago}}"
ui.age.hours: "{0, plural, one {# hour ago} other {# hours ago}}"
ui.age.days: "{0, plural, one {# day ago} other {# days ago}}"
ui.video: Video
ui.video.mode: Display mode
ui.video.windowed: Window
ui.video.borderless: Borderless
ui.video.fullscreen: Full screen
ui.video.monitor: Monitor
ui.video.primary: Primary
ui.video.size: Window size
ui.video.resolution: Resolution
ui.video.desktop: As the desktop
ui.video.vsync: Vertical sync
ui.video.frame_cap: Frame rate limit
ui.video.unlimited: Unlimited
ui.video.ui_scale: Interface scale
ui.video.keep_ask: Keep these settings?
ui.video.reverting: Going back in {0} s.
ui.video.keep: Keep
ui.video.revert: Revert
ui.audio: Audio
ui.audio.mute: Mute all sound
bus.master: Master volume
bus.music: Music
bus.effects: Effects
ui.controls: Controls
ui.controls.keyboard: Keyboard and mouse
ui.controls.pad: Gamepad
ui.controls.player: Player {0}
ui.controls.press_key: Press a key or a mouse button.
ui.controls.press_pad: Press a gamepad button, or push a stick.
ui.controls.remove_hint: To remove {0}, press it again.
ui.controls.waiting: Cancelling in {0} s.
ui.controls.remove_ask: Remove {0} from this action?
ui.controls.remove: Remove
ui.controls.conflict: "{0} is already used for:"
ui.controls.take: Use it here only
ui.controls.share: Use it for both
ui.controls.dead_zone: Stick dead zone
ui.controls.reset_ask: All controls go back to their defaults.
action.up: Up
action.down: Down
action.left: Left
action.right: Right
action.pause: Pause
action.jump: Jump
action.confirm: Confirm
control.Space: Space
control.Up: Up arrow
control.Down: Down arrow
control.Left: Left arrow
control.Right: Right arrow
control.MouseLeft: Left click
control.MouseRight: Right click
control.MouseMiddle: Middle click
control.MouseBack: Mouse 4
control.MouseForward: Mouse 5
control.WheelUp: Wheel up
control.WheelDown: Wheel down
control.WheelLeft: Wheel left
control.WheelRight: Wheel right
control.PadUp: D-pad up
control.PadDown: D-pad down
control.PadLeft: D-pad left
control.PadRight: D-pad right
control.LeftStickUp: L stick up
control.LeftStickDown: L stick down
control.LeftStickLeft: L stick left
control.LeftStickRight: L stick right
control.RightStickUp: R stick up
control.RightStickDown: R stick down
control.RightStickLeft: R stick left
control.RightStickRight: R stick right
ui.language: Language
ui.appearance: Appearance
ui.appearance.theme: Theme
ui.appearance.text_size: Text size
ui.appearance.reduced_motion: Reduce motion
ui.keyboard.shift: Shift
ui.keyboard.space: Space
ui.keyboard.delete: Delete
ui.keyboard.line: New line
ui.keyboard.done: Done
theme.dark: Dark
theme.light: Light
theme.high_contrast: High contrast
