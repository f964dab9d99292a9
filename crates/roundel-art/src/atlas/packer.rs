//! Finds room for rectangles in a square.

/// Places lie on a grid of this many pixels, so that no texel of mip level 2 straddles two rectangles.
const GRID: u32 = 4;

/// Keeps the free space as the list of its maximal rectangles, each as left, top, right and bottom.
pub(crate) struct Packer {
    free: Vec<[u32; 4]>,
}

impl Packer {
    pub(crate) fn new(side: u32) -> Self {
        Self { free: vec![[0, 0, side, side]] }
    }

    /// The top left corner of the highest place with room.
    pub(crate) fn place(&mut self, width: u32, height: u32) -> Option<[u32; 2]> {
        let (width, height) = (width.next_multiple_of(GRID), height.next_multiple_of(GRID));
        let roomy =
            self.free.iter().filter(|[left, top, right, bottom]| right - left >= width && bottom - top >= height);
        let &[x, y, ..] = roomy.min_by_key(|[left, top, ..]| (*top, *left))?;
        let mut parts = Vec::new();
        for &[left, top, right, bottom] in &self.free {
            if x >= right || x + width <= left || y >= bottom || y + height <= top {
                parts.push([left, top, right, bottom]);
            } else {
                parts.extend([[left, top, x, bottom], [x + width, top, right, bottom]]);
                parts.extend([[left, top, right, y], [left, y + height, right, bottom]]);
            }
        }
        parts.retain(|[left, top, right, bottom]| left < right && top < bottom);
        let inside =
            |a: &[u32; 4], b: &[u32; 4]| a != b && a[0] >= b[0] && a[1] >= b[1] && a[2] <= b[2] && a[3] <= b[3];
        self.free = parts.iter().filter(|part| !parts.iter().any(|other| inside(part, other))).copied().collect();
        Some([x, y])
    }
}
