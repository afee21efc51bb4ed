# What German keyboards print. Those of the other built-in languages mostly print the English.
control.Ctrl: Strg
control.LeftCtrl: Strg links
control.RightCtrl: Strg rechts
control.Shift: Umschalt
control.LeftShift: Umschalt links
control.RightShift: Umschalt rechts
control.LeftAlt: Alt
control.RightAlt: Alt Gr
control.Enter: Eingabe
control.Escape: Esc
control.Backspace: Rücktaste
control.CapsLock: Feststell
control.Insert: Einfg
control.Delete: Entf
control.Home: Pos1
control.End: Ende
control.PageUp: Bild auf
control.PageDown: Bild ab
control.PrintScreen: Druck
control.ScrollLock: Rollen
control.Cross: Kreuz
control.Circle: Kreis
control.Square: Quadrat
control.Triangle: Dreieck
