name: pomcp
description: pomcp under the default rules, with corridor sight and one life
mazes: [classic]
runs: 10
episodes: 20
agents: [pomcp]
