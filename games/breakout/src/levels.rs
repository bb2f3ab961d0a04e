//! The walls, as pictures. A letter is a brick of that colour, and a digit one that takes so many hits.
//! `#` never breaks, and `*` explodes.

use hotarubi_core::prelude::*;

pub struct Level {
    pub name: Phrase,
    pub color: Color,
    pub rows: &'static [&'static str],
}

#[rustfmt::skip]
pub const LEVELS: [Level; 6] = [
    Level { name: Phrase::new("SUNSET", "ゆうやけ"), color: PINK, rows: &[
        "....yyyyy....",
        "..yyyy*yyyy..",
        ".ooooooooooo.",
        ".rr*rrrrr*rr.",
        "ppppppppppppp",
        "v*vvvv*vvvv*v",
    ] },
    Level { name: Phrase::new("FIREFLY", "ほたる"), color: GREEN, rows: &[
        "....v...v....",
        ".....v2v.....",
        "cccc.222.cccc",
        "bc*ccvvvcc*cb",
        ".bccb.v.bccb.",
        "..bb.ggg.bb..",
        "....gy*yg....",
        "....gyyyg....",
        ".....ggg.....",
    ] },
    Level { name: Phrase::new("TORII", "とりい"), color: ORANGE, rows: &[
        "2...........2",
        "r22222222222r",
        ".rrr*rrr*rrr.",
        "...o..y..o...",
        ".ooo*ooo*ooo.",
        "...r.....r...",
        "...r.yyy.r...",
        "...r.y*y.r...",
        "...r.yyy.r...",
        "...#.....#...",
    ] },
    Level { name: Phrase::new("FUSE", "どうかせん"), color: SKY, rows: &[
        "2222222222222",
        "b***********b",
        "b*bbbbbbbbb*b",
        "c*c.......c*c",
        "c*c.33333.c*c",
        "g*g.p***p.g*g",
        "g*g.ppppp.g*g",
        "232.......232",
    ] },
    Level { name: Phrase::new("FUJI", "ふじさん"), color: BLUE, rows: &[
        "..........rr.",
        ".....333..r*r",
        "....22222..r.",
        "....c2c2c....",
        "...ccc*ccc...",
        "..bbbbbbbbb..",
        ".bb*bbbbb*bb.",
        "vvvvvv*vvvvvv",
        ".............",
        ".##.......##.",
    ] },
    Level { name: Phrase::new("THE CORE", "コア"), color: RED, rows: &[
        "..vvvvvvvvv..",
        ".vp2222222pv.",
        "vp2ooo3ooo2pv",
        "*p2oy***yo2p*",
        "vp3oy***yo3pv",
        "vp2ooo3ooo2pv",
        ".vp2223222pv.",
        "..v*vvvvv*v..",
        "#...........#",
        "...##...##...",
    ] },
];

/// The music changes every two levels.
pub fn music(level: u32) -> Track {
    match level / 2 {
        0 => Track::new(5, Genre::Edm, Scale::Major, 120.0),
        1 => Track::new(17, Genre::Edm, Scale::Yonanuki, 130.0),
        _ => Track::new(29, Genre::Techno, Scale::Minor, 140.0),
    }
}
