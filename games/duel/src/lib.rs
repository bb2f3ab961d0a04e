//! ドパ書き: a duel fought by handwriting. パ fires a wave cannon, and ド raises a shield.

pub mod rules;
