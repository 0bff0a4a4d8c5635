"""The layout stage: what a person cannot read or reach, in the states that exploring comes to."""
