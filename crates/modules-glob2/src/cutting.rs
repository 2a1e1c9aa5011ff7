use context::prelude::*;

/// The flag on which workers cut through what is in the way, and where it stands.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub(crate) struct Cutting(Option<(Handle, Pos)>);

impl Cutting {
    pub(crate) fn work_at(
        &mut self,
        cx: &mut Context,
        pos: Pos,
        radius: u32,
        crew: Demand,
        why: Reason,
    ) {
        cx.request(crew);
        self.0 = cx.keep_flag(self.0.map(|(flag, _)| flag), pos, radius, crew, why).zip(Some(pos));
    }

    pub(crate) fn stop(&mut self, cx: &mut Context, reason: Reason) {
        cx.request(Demand::of(Task::Supply, Priority::Low, 0));
        if let Some((flag, _)) = self.0.take() {
            cx.remove(flag, reason);
        }
    }

    pub(crate) fn report(self, status: &mut Status) {
        if let Some((_, pos)) = self.0 {
            status.line(format_args!("cutting at {pos}"));
        }
    }
}
