//! Channels over packets that may be lost, repeated and reordered.
//!
//! A session has no socket, clock or cipher: packets and the time are handed in, and packets are
//! handed out. All its memory is taken when it is made.

mod congestion;
mod ledger;
mod packet;
mod reliable;
mod unreliable;

use std::time::Duration;

use self::congestion::{ACK_DELAY, Congestion};
use self::ledger::Ledger;
use self::packet::{FIRST_NUMBER, Frame, Header, LONG_DELAY, NUMBER_LEN};
use self::reliable::{Patience, ReliableReceiver, ReliableSender};
use self::unreliable::{Inbox, Outbox};
use crate::bucket::Bucket;
use crate::stats::Meter;
use crate::wire::{MAX_PACKET, MAX_UNFRAGMENTED, MAX_UNRELIABLE, Reader, Window, kind, widen};
use crate::{Channel, DisconnectReason, Message, MessageId, NetConfig, NetError, Stats};

/// An idle session sends an empty packet this often.
const KEEP_ALIVE: Duration = Duration::from_millis(200);
/// So many packets are acknowledged without waiting, well before they outgrow the ack mask.
const ACK_BATCH: u32 = 8;
/// How many seconds of unused sending allowance are kept.
const BURST: f64 = 0.06;

pub(crate) struct Session {
    outbox: Outbox,
    inbox: Inbox,
    sender: ReliableSender,
    receiver: ReliableReceiver,
    ledger: Ledger,
    acks: Acks,
    congestion: Congestion,
    bytes: Bucket,
    packets: Bucket,
    packet_rate: f64,
    max_message: usize,
    next_id: u64,
    /// Whether the reliable channel gets the next packet to itself.
    reliable_turn: bool,
    sent_at: Option<Duration>,
    /// What the layers below add to a packet, going out and coming in.
    pub(crate) overhead: (usize, usize),
    stats: Stats,
    meters: [Meter; 2],
    packet: Vec<u8>,
}

/// What has come in, and what the other side must be told about it.
struct Acks {
    seen: Window,
    /// The packets of which nothing was thrown away.
    taken: Window,
    highest_at: Duration,
    /// Packets with content that are not yet acknowledged, and when the first of them came.
    owed: u32,
    owed_since: Duration,
}

impl Acks {
    fn begin_packet(&mut self, now: Duration, number: u64, out: &mut Vec<u8>) {
        let delay = now.saturating_sub(self.highest_at).as_millis();
        let ack_delay_ms = u8::try_from(delay).unwrap_or(LONG_DELAY);
        out.clear();
        Header { number, ack: self.taken.highest(), ack_delay_ms, missing: self.taken.missing() }
            .write(out);
        self.owed = 0;
    }

    fn are_due(&self, now: Duration) -> bool {
        self.owed >= ACK_BATCH || self.owed > 0 && now >= self.owed_since + ACK_DELAY
    }
}

impl Session {
    pub(crate) fn new(config: &NetConfig, overhead: (usize, usize)) -> Self {
        Self {
            outbox: Outbox::new(),
            inbox: Inbox::new(),
            sender: ReliableSender::new(config.max_queue),
            receiver: ReliableReceiver::new(config.max_message),
            ledger: Ledger::new(),
            acks: Acks {
                seen: Window::new(FIRST_NUMBER),
                taken: Window::new(FIRST_NUMBER),
                highest_at: Duration::ZERO,
                owed: 0,
                owed_since: Duration::ZERO,
            },
            congestion: Congestion::new(config.max_send_rate),
            bytes: Bucket::new(),
            packets: Bucket::new(),
            packet_rate: f64::from(config.max_packet_rate) / 2.0,
            max_message: config.max_message,
            next_id: 0,
            reliable_turn: false,
            sent_at: None,
            overhead,
            stats: Stats::default(),
            meters: Default::default(),
            packet: Vec::with_capacity(MAX_PACKET),
        }
    }

    pub(crate) fn limit(&self, channel: Channel) -> usize {
        if channel == Channel::Reliable { self.max_message } else { MAX_UNRELIABLE }
    }

    pub(crate) fn send(&mut self, channel: Channel, message: &[u8]) -> Result<MessageId, NetError> {
        let limit = self.limit(channel);
        if message.len() > limit {
            return Err(NetError::TooLarge { size: message.len(), limit });
        }
        let id = MessageId(self.next_id);
        let queued = match channel {
            Channel::Reliable => self.sender.push(message),
            _ => self.outbox.push(channel, id, message),
        };
        self.next_id += u64::from(queued);
        queued.then_some(id).ok_or(NetError::QueueFull)
    }

    /// Reliable messages come first: they tend to announce what the others refer to.
    pub(crate) fn receive(&mut self) -> Option<Message<'_>> {
        let reliable =
            self.receiver.next().map(|bytes| Message { channel: Channel::Reliable, bytes });
        reliable.or_else(|| self.inbox.next())
    }

    pub(crate) fn next_delivered(&mut self) -> Option<MessageId> {
        self.ledger.delivered.pop_front()
    }

    pub(crate) fn reliable_room(&self) -> usize {
        self.sender.room().unwrap_or(0)
    }

    pub(crate) fn is_drained(&self) -> bool {
        self.sender.waiting() == 0 && self.outbox.peek().is_none()
    }

    pub(crate) fn stats(&self) -> Stats {
        Stats {
            rtt: self.congestion.rtt.unwrap_or_default(),
            rtt_variation: self.congestion.variation,
            loss: self.congestion.loss,
            send_limit: self.congestion.rate as u32,
            ..self.stats
        }
    }

    /// Takes a packet in. An error ends the session: it is the other side's goodbye, or its fault.
    pub(crate) fn handle_packet(
        &mut self,
        now: Duration,
        packet: &[u8],
    ) -> Result<(), DisconnectReason> {
        self.stats.packets_received += 1;
        self.stats.bytes_received += (packet.len() + self.overhead.1) as u64;
        if let [kind::CLOSE, reason @ ..] = packet {
            return Err(DisconnectReason::decode(reason));
        }
        let mut reader = Reader(packet);
        let header = Header::read(&mut reader).ok_or(DisconnectReason::ProtocolError)?;
        let number = widen(header.number, NUMBER_LEN, self.acks.seen.highest());
        if !self.acks.seen.is_new(number) {
            return Ok(());
        }
        self.acks.seen.mark(number);
        self.ledger.acknowledge(now, &header, &mut self.congestion, &mut self.sender);

        if !reader.0.is_empty() {
            if self.acks.owed == 0 {
                self.acks.owed_since = now;
            }
            self.acks.owed = self.acks.owed.saturating_add(1);
        }
        let mut taken = true;
        while !reader.0.is_empty() {
            let (frame, bytes) = Frame::read(&mut reader).ok_or(DisconnectReason::ProtocolError)?;
            taken &= match frame {
                Frame::Whole(channel) => self.inbox.accept(channel, number, bytes),
                Frame::Fragment { channel, index, count } => {
                    self.inbox.accept_fragment(channel, number, index, count, bytes)?
                }
                Frame::Stream { offset } => self.receiver.accept(offset, bytes)?,
            };
        }
        if taken {
            if number > self.acks.taken.highest() {
                self.acks.highest_at = now;
            }
            self.acks.taken.mark(number);
        }
        Ok(())
    }

    /// Hands out the packets that are due and that the send rate allows.
    pub(crate) fn transmit(&mut self, now: Duration, emit: &mut dyn FnMut(&[u8])) {
        self.ledger.judge(now, &mut self.congestion);
        self.congestion.adjust(now);
        self.bytes.fill(now, self.congestion.rate, BURST);
        self.packets.fill(now, self.packet_rate, BURST);
        self.outbox.expire(now);
        let patience = Patience {
            now,
            highest_acked: self.ledger.highest_acked,
            overdue: self.congestion.overdue(),
            timeout: self.congestion.timeout(),
        };

        while self.bytes.has_tokens() && self.packets.has_tokens() {
            let reliable = self.sender.is_ready(patience);
            if !reliable && self.outbox.peek().is_none() {
                break;
            }
            self.acks.begin_packet(now, self.ledger.next, &mut self.packet);
            let unreliable = !(reliable && self.reliable_turn);
            if unreliable {
                self.write_unreliable(now, emit);
            }
            let carried = self.sender.write(patience, self.ledger.next, &mut self.packet);
            self.reliable_turn = unreliable && self.sender.is_ready(patience);
            self.end_packet(now, carried, emit);
        }
        if self.acks.are_due(now) || self.sent_at.is_none_or(|at| now >= at + KEEP_ALIVE) {
            self.acks.begin_packet(now, self.ledger.next, &mut self.packet);
            self.end_packet(now, Default::default(), emit);
        }

        self.stats.sent_per_second = self.meters[0].read(now, self.stats.bytes_sent);
        self.stats.received_per_second = self.meters[1].read(now, self.stats.bytes_received);
    }

    /// Fills the empty packet with whole messages, or sends one message in fragments, of which
    /// the last is left in the packet.
    fn write_unreliable(&mut self, now: Duration, emit: &mut dyn FnMut(&[u8])) {
        if self.outbox.peek().is_some_and(|(_, len)| len > MAX_UNFRAGMENTED)
            && let Some((channel, id, message)) = self.outbox.pop()
        {
            let count = message.len().div_ceil(MAX_UNFRAGMENTED) as u8;
            for (index, piece) in (0..).zip(message.chunks(MAX_UNFRAGMENTED)) {
                Frame::Fragment { channel, index, count }.write(piece, &mut self.packet);
                if index + 1 < count {
                    let size = self.packet.len() + self.overhead.0;
                    emit(&self.packet);
                    self.ledger.record(now, size, Default::default());
                    charge(&mut self.bytes, &mut self.packets, &mut self.stats, size);
                    self.acks.begin_packet(now, self.ledger.next, &mut self.packet);
                }
            }
            return self.ledger.track(id, count.into());
        }
        let fits = |len, packet: &[u8]| {
            len <= MAX_UNFRAGMENTED && packet.len() + Frame::MAX_OVERHEAD + len <= MAX_PACKET
        };
        while self.outbox.peek().is_some_and(|(_, len)| fits(len, &self.packet))
            && let Some((channel, id, message)) = self.outbox.pop()
        {
            Frame::Whole(channel).write(message, &mut self.packet);
            self.ledger.track(id, 1);
        }
    }

    fn end_packet(
        &mut self,
        now: Duration,
        carried: reliable::Carried,
        emit: &mut dyn FnMut(&[u8]),
    ) {
        let size = self.packet.len() + self.overhead.0;
        emit(&self.packet);
        self.ledger.record(now, size, carried);
        charge(&mut self.bytes, &mut self.packets, &mut self.stats, size);
        self.sent_at = Some(now);
    }
}

fn charge(bytes: &mut Bucket, packets: &mut Bucket, stats: &mut Stats, size: usize) {
    bytes.spend(size);
    packets.spend(1);
    stats.bytes_sent += size as u64;
    stats.packets_sent += 1;
}
