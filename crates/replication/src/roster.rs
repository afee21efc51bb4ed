//! Who is in the match, and the events that tell of it on the server and on every client.

use engine_events::Events;

macro_rules! seat_events {
    ($($(#[$doc:meta])* $name:ident)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub struct $name {
            /// Which player.
            pub seat: u8,
        }
    )*};
}

seat_events! {
    /// A player has taken a seat. A client that comes late gets one for each who is there.
    PlayerJoined
    /// A player's connection broke. The seat and its entities are held for a while.
    PlayerDropped
    /// A player who had dropped is back in the same seat.
    PlayerReturned
    /// A player has gone for good. The entities that the seat controlled are despawned.
    PlayerLeft
}

/// One who has a seat.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player {
    name: String,
    present: bool,
}

impl Player {
    /// The name given at the login.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// False while the seat is held after a broken connection.
    pub fn is_present(&self) -> bool {
        self.present
    }
}

/// The players, by seat.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Roster(Vec<(u8, Player)>);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Change {
    Joined,
    Dropped,
    Returned,
    Left,
}

impl Change {
    pub(crate) const ALL: [Self; 4] = [Self::Joined, Self::Dropped, Self::Returned, Self::Left];
}

impl Roster {
    /// The player in this seat.
    pub fn get(&self, seat: u8) -> Option<&Player> {
        self.iter().find(|entry| entry.0 == seat).map(|entry| entry.1)
    }

    /// Each taken seat and its player, in order.
    pub fn iter(&self) -> impl Iterator<Item = (u8, &Player)> {
        self.0.iter().map(|(seat, player)| (*seat, player))
    }

    /// How many players are connected just now.
    pub fn present(&self) -> usize {
        self.iter().filter(|(_, player)| player.present).count()
    }

    /// How many seats are taken, held ones included.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether no seat is taken.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// An event type's first use allocates its queue.
    pub(crate) fn reserve_events(events: &mut Events) {
        events.writer::<PlayerJoined>();
        events.writer::<PlayerDropped>();
        events.writer::<PlayerReturned>();
        events.writer::<PlayerLeft>();
    }

    pub(crate) fn apply(&mut self, seat: u8, change: Change, name: String, events: &mut Events) {
        let place = self.0.binary_search_by_key(&seat, |entry| entry.0);
        match (change, place) {
            (Change::Dropped, Ok(index)) => self.0[index].1.present = false,
            (Change::Left, Ok(index)) => drop(self.0.remove(index)),
            (Change::Dropped | Change::Left, Err(_)) => return,
            (_, Ok(index)) => self.0[index].1 = Player { name, present: true },
            (_, Err(index)) => self.0.insert(index, (seat, Player { name, present: true })),
        }
        match change {
            Change::Joined => events.fire(PlayerJoined { seat }),
            Change::Dropped => events.fire(PlayerDropped { seat }),
            Change::Returned => events.fire(PlayerReturned { seat }),
            Change::Left => events.fire(PlayerLeft { seat }),
        }
    }
}
