//! Folding any number of channels into two.

const HALF_POWER: f32 = std::f32::consts::FRAC_1_SQRT_2;
const LEFT: [f32; 2] = [1.0, 0.0];
const RIGHT: [f32; 2] = [0.0, 1.0];
const CENTRE: [f32; 2] = [HALF_POWER, HALF_POWER];
const BACK_LEFT: [f32; 2] = [HALF_POWER, 0.0];
const BACK_RIGHT: [f32; 2] = [0.0, HALF_POWER];
const BASS: [f32; 2] = [0.5, 0.5];

/// The speakers of a WAV channel mask, from its lowest bit.
const WAV_SPEAKERS: [[f32; 2]; 11] =
    [LEFT, RIGHT, CENTRE, BASS, BACK_LEFT, BACK_RIGHT, LEFT, RIGHT, CENTRE, BACK_LEFT, BACK_RIGHT];

/// Each channel's share of the left and of the right.
pub(crate) struct Downmix(Vec<[f32; 2]>);

impl Downmix {
    pub(super) fn vorbis(channels: usize) -> Self {
        let speakers: &[_] = match channels {
            3 => &[LEFT, CENTRE, RIGHT],
            4 => &[LEFT, RIGHT, BACK_LEFT, BACK_RIGHT],
            5 | 6 => &[LEFT, CENTRE, RIGHT, BACK_LEFT, BACK_RIGHT, BASS],
            7 => &[LEFT, CENTRE, RIGHT, BACK_LEFT, BACK_RIGHT, CENTRE, BASS],
            8 => &[LEFT, CENTRE, RIGHT, BACK_LEFT, BACK_RIGHT, BACK_LEFT, BACK_RIGHT, BASS],
            _ => &[],
        };
        Self::new(channels, speakers.iter().copied())
    }

    pub(super) fn wav(channels: usize, mask: u32) -> Self {
        let mask = match (mask, channels) {
            (0, 4) => 0x33,
            (0, 5) => 0x37,
            (0, 7) => 0x70f,
            (0, _) => 0x63f,
            _ => mask,
        };
        let present = WAV_SPEAKERS.iter().enumerate().filter(|(bit, _)| mask >> bit & 1 == 1);
        Self::new(channels, present.map(|(_, speaker)| *speaker))
    }

    /// Channels of no known speaker go to the centre. The sum cannot pass full scale.
    fn new(channels: usize, speakers: impl Iterator<Item = [f32; 2]>) -> Self {
        let shares: Vec<_> = speakers.chain(std::iter::repeat(CENTRE)).take(channels).collect();
        let total = |side: usize| shares.iter().map(|share| share[side]).sum::<f32>();
        let scale = total(0).max(total(1)).recip();
        Self(shares.iter().map(|share| share.map(|part| part * scale)).collect())
    }

    /// Mono and stereo stay as they are.
    pub(crate) fn apply(&self, channels: Vec<Vec<f32>>) -> Vec<Vec<f32>> {
        if channels.len() <= 2 {
            return channels;
        }
        let mut sides = vec![vec![0.0; channels[0].len()]; 2];
        for (channel, share) in channels.iter().zip(&self.0) {
            for (side, part) in sides.iter_mut().zip(share) {
                side.iter_mut().zip(channel).for_each(|(sum, sample)| *sum += sample * part);
            }
        }
        sides
    }
}
