# Short of the paper: COVID and a sample of CONSTRAINT stand where its second and third corpus
# would, and the networks are small.
allow_stand_ins: false
datasets: [isot, covid, constraint]
rows: null
grid_rows: 5100
components: 100
dimensions: 100
grid_selectors: [chi-square]
network_epochs: 4
tune: true
