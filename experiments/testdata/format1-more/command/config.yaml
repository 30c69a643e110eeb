format: 1
name: command
rules: {base: berkeley}
mazes:
- maze: files/2e75109bb87b0832/ring.lay
seed: 1
runs: 1
episodes: 2
max_steps: 10
move_timeout: 120
agents:
- agent: external
  name: external
  params: {command: [sh], script: files/c50057b6254e790d/east.sh, data: "", observation: "", timeout: 60, show_stderr: false}
