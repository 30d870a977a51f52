"""The stages of a tick: gate, observe, apply and publish. `planning` has the stage between."""
