//! Being written.
pub struct Kernel;
impl Kernel {
    pub fn new(_: &super::matchup::Matchup) -> Option<Self> {
        None
    }
}
impl super::Engine for Kernel {
    fn play(
        &mut self,
        _: std::ops::Range<u64>,
        _: Option<&mut Vec<super::GameRecord>>,
    ) -> crate::Result<super::Tally> {
        todo!()
    }
}
