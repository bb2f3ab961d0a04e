//! Physical keys and gamepad buttons.

macro_rules! named {
    ($(#[$doc:meta])* $kind:ident: $($name:ident $code:literal $label:literal)*) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        #[allow(missing_docs)]
        pub enum $kind { $($name,)* }

        impl $kind {
            #[doc(hidden)]
            pub const ALL: &[Self] = &[$(Self::$name,)*];

            /// The one with this name, as [`code`](Self::code) gives it.
            /// This is not a stable interface.
            #[doc(hidden)]
            pub fn from_code(code: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|each| each.code() == code)
            }

            /// Its lasting name, which saves use.
            /// This is not a stable interface.
            #[doc(hidden)]
            pub fn code(self) -> &'static str {
                [$($code,)*][self as usize]
            }

            /// Its short name, to show to a player.
            pub fn label(self) -> &'static str {
                [$($label,)*][self as usize]
            }
        }
    };
}

named! {
    /// A key, by its place on a US keyboard, whatever is printed on it. Codes are those of the web's
    /// `KeyboardEvent.code`. Mouse buttons and the wheel bind like keys.
    Key:
    A "KeyA" "A" B "KeyB" "B" C "KeyC" "C" D "KeyD" "D" E "KeyE" "E" F "KeyF" "F" G "KeyG" "G" H "KeyH" "H"
    I "KeyI" "I" J "KeyJ" "J" K "KeyK" "K" L "KeyL" "L" M "KeyM" "M" N "KeyN" "N" O "KeyO" "O" P "KeyP" "P"
    Q "KeyQ" "Q" R "KeyR" "R" S "KeyS" "S" T "KeyT" "T" U "KeyU" "U" V "KeyV" "V" W "KeyW" "W" X "KeyX" "X"
    Y "KeyY" "Y" Z "KeyZ" "Z"
    Digit0 "Digit0" "0" Digit1 "Digit1" "1" Digit2 "Digit2" "2" Digit3 "Digit3" "3" Digit4 "Digit4" "4"
    Digit5 "Digit5" "5" Digit6 "Digit6" "6" Digit7 "Digit7" "7" Digit8 "Digit8" "8" Digit9 "Digit9" "9"
    Numpad0 "Numpad0" "Num0" Numpad1 "Numpad1" "Num1" Numpad2 "Numpad2" "Num2" Numpad3 "Numpad3" "Num3"
    Numpad4 "Numpad4" "Num4" Numpad5 "Numpad5" "Num5" Numpad6 "Numpad6" "Num6" Numpad7 "Numpad7" "Num7"
    Numpad8 "Numpad8" "Num8" Numpad9 "Numpad9" "Num9" NumpadEnter "NumpadEnter" "NumEnter"
    Left "ArrowLeft" "←" Right "ArrowRight" "→" Up "ArrowUp" "↑" Down "ArrowDown" "↓"
    Space "Space" "Space" Enter "Enter" "Enter" Escape "Escape" "Esc" Backspace "Backspace" "Bksp"
    ShiftLeft "ShiftLeft" "Shift" ShiftRight "ShiftRight" "RShift"
    Minus "Minus" "-" Equal "Equal" "=" Comma "Comma" "," Period "Period" "." Slash "Slash" "/"
    Semicolon "Semicolon" ";" Quote "Quote" "'" Backquote "Backquote" "`" Backslash "Backslash" "\\"
    BracketLeft "BracketLeft" "[" BracketRight "BracketRight" "]"
    MouseLeft "MouseLeft" "Click" MouseRight "MouseRight" "R-click"
    WheelUp "WheelUp" "Wheel↑" WheelDown "WheelDown" "Wheel↓"
    F3 "F3" "F3" F4 "F4" "F4" F8 "F8" "F8" F9 "F9" "F9" F7 "F7" "F7"
    ControlLeft "ControlLeft" "Ctrl" ControlRight "ControlRight" "RCtrl" AltLeft "AltLeft" "Alt" AltRight "AltRight" "RAlt"
    Tab "Tab" "Tab" CapsLock "CapsLock" "Caps" Delete "Delete" "Del" Insert "Insert" "Ins"
    Home "Home" "Home" End "End" "End" PageUp "PageUp" "PgUp" PageDown "PageDown" "PgDn"
    F1 "F1" "F1" F2 "F2" "F2" F5 "F5" "F5" F6 "F6" "F6" F10 "F10" "F10" F11 "F11" "F11" F12 "F12" "F12"
    NumpadAdd "NumpadAdd" "Num+" NumpadSubtract "NumpadSubtract" "Num-" NumpadMultiply "NumpadMultiply" "Num*"
    NumpadDivide "NumpadDivide" "Num/" NumpadDecimal "NumpadDecimal" "Num." NumLock "NumLock" "NumLk"
    IntlBackslash "IntlBackslash" "<" IntlRo "IntlRo" "Ro" IntlYen "IntlYen" "¥"
    ContextMenu "ContextMenu" "Menu" Pause "Pause" "Pause" ScrollLock "ScrollLock" "ScrLk"
    MouseMiddle "MouseMiddle" "M-click"
}

named! {
    /// A gamepad button, by its place. The order is that of the web's standard gamepad.
    Button:
    South "South" "A" East "East" "B" West "West" "X" North "North" "Y"
    LeftBumper "LeftBumper" "LB" RightBumper "RightBumper" "RB"
    LeftTrigger "LeftTrigger" "LT" RightTrigger "RightTrigger" "RT"
    Select "Select" "Select" Start "Start" "Start" LeftStick "LeftStick" "L3" RightStick "RightStick" "R3"
    Up "Up" "↑" Down "Down" "↓" Left "Left" "←" Right "Right" "→"
}
