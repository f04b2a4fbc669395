//! Whether a function calls itself, directly or through others.

use std::collections::HashMap;

use super::{Call, Function, Usage};

impl Usage {
    /// The place of a call that surely leads back to the function that makes it.
    pub fn recursion(&self) -> Option<usize> {
        self.cycle(true)
    }

    /// Whether any call might. Without types, `left.height()` in `height` can't be told from `items.pop()` in `pop`.
    pub fn may_recurse(&self) -> bool {
        self.cycle(false).is_some()
    }

    fn cycle(&self, must_be_sure: bool) -> Option<usize> {
        let mut by_name: HashMap<&str, Vec<usize>> = HashMap::new();
        for (at, function) in self.functions.iter().enumerate() {
            by_name.entry(&function.name).or_default().push(at);
        }
        // The caller, the callee, and the place of the call.
        let mut edges: Vec<(usize, usize, usize)> = Vec::new();
        for call in &self.calls {
            let Some(namesakes) = by_name.get(call.parts().1) else { continue };
            let Some(caller) = self.functions.iter().rposition(|function| function.range.contains(&call.at)) else {
                continue;
            };
            let callees = if must_be_sure { self.sure_callee(call, caller, namesakes) } else { namesakes.clone() };
            edges.extend(callees.into_iter().map(|callee| (caller, callee, call.at)));
        }
        // A call is on no cycle if nothing calls its caller, or its callee calls nothing.
        loop {
            let mut is_called = vec![false; self.functions.len()];
            let mut calls = is_called.clone();
            for &(caller, callee, _) in &edges {
                calls[caller] = true;
                is_called[callee] = true;
            }
            let before = edges.len();
            edges.retain(|&(caller, callee, _)| is_called[caller] && calls[callee]);
            if edges.len() == before {
                return edges.first().map(|&(_, _, at)| at);
            }
        }
    }

    /// The one function that the call can mean, or none.
    fn sure_callee(&self, call: &Call, caller: usize, namesakes: &[usize]) -> Vec<usize> {
        let class = &self.functions[caller].class;
        let is_in_reach = |function: &Function| {
            let is_bare = call.parts().0.is_empty();
            let is_visible = match &function.class {
                None => is_bare,
                Some(_) if is_bare => function.class == *class && self.methods_need_no_receiver,
                Some(own) => function.class == *class || own == call.parts().0,
            };
            is_visible && call.reaches(function)
        };
        let mut callees: Vec<usize> =
            namesakes.iter().copied().filter(|&at| is_in_reach(&self.functions[at])).collect();
        if callees.len() > 1 {
            callees.retain(|&at| call.arguments == Some(self.functions[at].parameters));
        }
        if callees.len() == 1 { callees } else { Vec::new() }
    }
}
