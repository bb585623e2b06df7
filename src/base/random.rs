//! SplitMix64 and FNV-1a: fixed algorithms, so that a run is the same natively and in WebAssembly.

#[derive(Clone, Debug)]
pub struct Random(u64);

/// What generated names are made of: no vowels, so that no word appears by accident.
const NAME_LETTERS: &[u8; 27] = b"bcdfghjklmnpqrstvwxz2456789";

impl Random {
    /// Each named stream is independent, so that one actor's draws never shift another's.
    pub fn stream(seed: u64, name: &str) -> Self {
        Self(seed.wrapping_mul(0xd134_2543_de82_ef95) ^ u64::from(fnv(name.as_bytes())))
    }

    fn draw(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    pub fn below(&mut self, bound: usize) -> usize {
        (self.draw() % bound.max(1) as u64) as usize
    }

    pub fn name_suffix(&mut self) -> String {
        (0..5)
            .map(|_| char::from(NAME_LETTERS[self.below(NAME_LETTERS.len())]))
            .collect()
    }

    pub fn uuid(&mut self) -> String {
        let (high, low) = (self.draw(), self.draw());
        // Version 4, variant 1.
        let mut bits =
            u128::from(high & !0xf000 | 0x4000) << 64 | u128::from(low & !(3 << 62) | 1 << 63);
        let mut uuid = String::with_capacity(36);
        for position in 0..32 {
            if matches!(position, 8 | 12 | 16 | 20) {
                uuid.push('-');
            }
            uuid.push(char::from(b"0123456789abcdef"[(bits >> 124) as usize]));
            bits <<= 4;
        }
        uuid
    }
}

fn fnv(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0x811c_9dc5, |hash, byte| {
        (hash ^ u32::from(*byte)).wrapping_mul(0x0100_0193)
    })
}

/// A hash spelled in the letters of generated names, such as `5d755b8c49`.
pub fn name_hash(content: &str) -> String {
    let digits = fnv(content.as_bytes()).to_string();
    digits
        .bytes()
        .map(|digit| char::from(NAME_LETTERS[usize::from(digit) % NAME_LETTERS.len()]))
        .collect()
}
