allow_stand_ins: false
dataset: afnd
rows: 60000
run_transformer: true

# What a ruling on Tables II to IV needs.
printed_settings: true
average: closest
reruns: 4

# A fifth of 48,000 training rows is enough to tune on.
tuning_folds: 1
repeats: 5
