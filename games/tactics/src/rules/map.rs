//! The hex grid: what is where, and what can be seen.

use engine::prelude::*;
use engine::spatial::{Hex, Stagger};
use serde::{Deserialize, Serialize};

/// The width of every map.
pub const COLUMNS: i32 = 15;
/// The height of every map.
pub const ROWS: i32 = 9;
/// How the rows lie.
pub const STAGGER: Stagger = Stagger::OddRows;
/// From further away, a ship in a nebula cannot be seen.
const NEBULA_SIGHT: u32 = 2;

/// What fills a hex.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Terrain {
    /// Nothing.
    Space,
    /// Stops ships and sight.
    Asteroid,
    /// Slows ships and hides them, and stops sight beyond it.
    Nebula,
    /// Takes one off each hit on a ship in it.
    Debris,
    /// Where a freighter escapes.
    Gate,
}

const LETTERS: [(char, Terrain); 5] = [
    ('.', Terrain::Space),
    ('#', Terrain::Asteroid),
    ('~', Terrain::Nebula),
    ('%', Terrain::Debris),
    ('O', Terrain::Gate),
];

impl Terrain {
    /// The movement points that entering takes; none if no ship can.
    pub fn cost(self) -> Option<f32> {
        match self {
            Self::Asteroid => None,
            Self::Nebula => Some(2.0),
            _ => Some(1.0),
        }
    }
}

/// The number of hexes between two cells.
pub fn distance(a: IVec2, b: IVec2) -> u32 {
    Hex::from_cell(a, STAGGER).distance(Hex::from_cell(b, STAGGER))
}

/// A battle's terrain. In a file it is a text with a letter for each hex, and a line for each row.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Map([[Terrain; COLUMNS as usize]; ROWS as usize]);

impl Map {
    /// Every cell, row by row.
    pub fn cells() -> impl Iterator<Item = IVec2> {
        (0..ROWS).flat_map(|row| (0..COLUMNS).map(move |column| ivec2(column, row)))
    }

    /// Whether a cell is on the map.
    pub fn contains(cell: IVec2) -> bool {
        (0..COLUMNS).contains(&cell.x) && (0..ROWS).contains(&cell.y)
    }

    /// Something to search maps with.
    pub fn pathfinder() -> Pathfinder {
        Pathfinder::new(IRect::new(0, 0, COLUMNS, ROWS), Topology::Hex(STAGGER))
    }

    /// What is in a cell. Beyond the edge all is rock.
    pub fn at(&self, cell: IVec2) -> Terrain {
        match Self::contains(cell) {
            true => self.0[cell.y as usize][cell.x as usize],
            false => Terrain::Asteroid,
        }
    }

    /// Whether a ship at `from` sees one at `to`.
    pub fn sees(&self, from: IVec2, to: IVec2) -> bool {
        let hidden = self.at(to) == Terrain::Nebula && distance(from, to) > NEBULA_SIGHT;
        !hidden && self.obstacle(from, to).is_none()
    }

    /// The first cell between two others that stops sight.
    pub fn obstacle(&self, from: IVec2, to: IVec2) -> Option<IVec2> {
        let line = Hex::from_cell(from, STAGGER).line_to(Hex::from_cell(to, STAGGER));
        line.map(|hex| hex.cell(STAGGER)).find(|&cell| {
            let opaque = matches!(self.at(cell), Terrain::Asteroid | Terrain::Nebula);
            opaque && cell != from && cell != to && Self::contains(cell)
        })
    }
}

impl TryFrom<String> for Map {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let read_row = |(row, line): (usize, &str)| {
            let read = |letter: char| {
                let known = LETTERS.iter().find(|(known, _)| *known == letter.to_ascii_uppercase());
                known.map(|(_, terrain)| *terrain).ok_or_else(|| {
                    format!("row {row} of the map has `{letter}`; use one of . # ~ % O")
                })
            };
            let letters = line.chars().filter(|letter| !letter.is_whitespace());
            let cells = letters.map(read).collect::<Result<Vec<_>, String>>()?;
            let count = cells.len();
            cells.try_into().map_err(|_| format!("row {row} has {count} hexes; give it {COLUMNS}"))
        };
        let lines = text.lines().filter(|line| !line.trim().is_empty());
        let rows = lines.enumerate().map(read_row).collect::<Result<Vec<_>, String>>()?;
        let count = rows.len();
        rows.try_into().map(Self).map_err(|_| format!("the map has {count} rows; give it {ROWS}"))
    }
}

impl From<Map> for String {
    fn from(map: Map) -> Self {
        let letter = |terrain| LETTERS.iter().find(|(_, known)| *known == terrain).map(|(c, _)| *c);
        map.0.into_iter().flat_map(|row| row.into_iter().filter_map(letter).chain(['\n'])).collect()
    }
}
