//! What was sent in each packet, and what became of it.

use std::collections::VecDeque;
use std::time::Duration;

use super::KEEP_ALIVE;
use super::congestion::{ACK_DELAY, Congestion};
use super::packet::{FIRST_NUMBER, Header, LONG_DELAY, NUMBER_LEN};
use super::reliable::{Carried, ReliableSender};
use crate::MessageId;
use crate::wire::widen;

/// Packets remembered. An ack for an older one is ignored.
const HISTORY: u64 = 1024;
/// Unreliable messages that can await their receipt, and receipts that can await the game.
const RECEIPTS: usize = 1024;

#[derive(Clone, Copy, Default)]
struct Sent {
    at: Duration,
    carried: Carried,
    size: u16,
}

/// An unreliable message, and the packets that it left in.
struct Tracked {
    id: MessageId,
    first: u64,
    last: u64,
}

pub(crate) struct Ledger {
    sent: Vec<Sent>,
    /// A bit for each of `sent`, apart from it since every ack asks about 33 packets.
    acknowledged: [u64; HISTORY as usize / 64],
    pub(crate) next: u64,
    pub(crate) highest_acked: u64,
    /// Packets before this one have been counted as arrived or lost.
    judged: u64,
    tracked: VecDeque<Tracked>,
    pub(crate) delivered: VecDeque<MessageId>,
}

impl Ledger {
    pub(crate) fn new() -> Self {
        Self {
            sent: vec![Sent::default(); HISTORY as usize],
            acknowledged: [0; _],
            next: FIRST_NUMBER,
            highest_acked: FIRST_NUMBER - 1,
            judged: FIRST_NUMBER,
            tracked: VecDeque::with_capacity(RECEIPTS),
            delivered: VecDeque::with_capacity(RECEIPTS),
        }
    }

    fn oldest(&self) -> u64 {
        (self.next - HISTORY).max(FIRST_NUMBER)
    }

    fn is_acknowledged(&self, number: u64) -> bool {
        self.acknowledged[slot(number) / 64] >> (number % 64) & 1 == 1
    }

    pub(crate) fn record(&mut self, at: Duration, size: usize, carried: Carried) {
        self.sent[slot(self.next)] = Sent { at, carried, size: size as u16 };
        self.acknowledged[slot(self.next) / 64] &= !(1 << (self.next % 64));
        self.next += 1;
    }

    /// Notes a message that ends in the packet being written.
    pub(crate) fn track(&mut self, id: MessageId, packets: usize) {
        let tracked = Tracked { id, first: self.next + 1 - packets as u64, last: self.next };
        push_bounded(&mut self.tracked, tracked);
    }

    pub(crate) fn acknowledge(
        &mut self,
        now: Duration,
        header: &Header,
        congestion: &mut Congestion,
        reliable: &mut ReliableSender,
    ) {
        let ack = widen(header.ack, NUMBER_LEN, self.next);
        if !(self.oldest()..self.next).contains(&ack) {
            return;
        }
        if ack > self.highest_acked && header.ack_delay_ms != LONG_DELAY {
            let sent_at = self.sent[slot(ack)].at;
            let delay = Duration::from_millis(header.ack_delay_ms.into());
            congestion.measured(sent_at, now.saturating_sub(sent_at + delay));
        }
        self.highest_acked = self.highest_acked.max(ack);

        let missing = u64::from(header.missing) << 1;
        for number in self.oldest().max(ack - 32)..ack + 1 {
            if !self.is_acknowledged(number) && missing >> (ack - number) & 1 == 0 {
                self.acknowledged[slot(number) / 64] |= 1 << (number % 64);
                let sent = &self.sent[slot(number)];
                congestion.acknowledged(sent.size.into());
                reliable.acknowledge(sent.carried);
                self.give_receipts(number);
            }
        }
    }

    /// For the messages of which this packet was the last to be acknowledged.
    fn give_receipts(&mut self, number: u64) {
        let oldest = self.oldest();
        // From the newest, since a binary search would wander through memory that has gone cold.
        let newer = self.tracked.iter().rev().take_while(|message| message.last >= number).count();
        let from = self.tracked.len() - newer;
        for message in self.tracked.range(from..).take_while(|message| message.first <= number) {
            if message.first >= oldest
                && (message.first..=message.last).all(|n| self.is_acknowledged(n))
            {
                push_bounded(&mut self.delivered, message.id);
            }
        }
    }

    /// Counts the packets whose fate is clear by now.
    pub(crate) fn judge(&mut self, now: Duration, congestion: &mut Congestion) {
        self.judged = self.judged.max(self.oldest());
        while self.judged < self.next {
            let (sent, arrived) =
                (&self.sent[slot(self.judged)], self.is_acknowledged(self.judged));
            let patience = if self.judged < self.highest_acked {
                congestion.overdue() + ACK_DELAY
            } else {
                (congestion.timeout() + KEEP_ALIVE) * 2
            };
            if !arrived && now < sent.at + patience {
                break;
            }
            congestion.judged(sent.at, !arrived);
            self.judged += 1;
        }
    }
}

fn slot(number: u64) -> usize {
    (number % HISTORY) as usize
}

fn push_bounded<T>(queue: &mut VecDeque<T>, item: T) {
    if queue.len() == RECEIPTS {
        queue.pop_front();
    }
    queue.push_back(item);
}
