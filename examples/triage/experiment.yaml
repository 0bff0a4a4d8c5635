name: triage
description: 240 model-written and model-labelled messages to a shop, 40 for each of six queues.
judge: json_label
tasks: tickets.csv
columns: {input: Message, expected: Queue}
prompt: prompt.md
budget: {rollouts: 200}
