no-gain: phase
cost: write
