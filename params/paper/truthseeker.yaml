allow_stand_ins: false
dataset: truthseeker
rows: null
catboost_rounds: 1000
reruns: 4

# The paper gives no sizes for its genetic algorithm.
population: 20
generations: 10
fitness_trees: 100
fitness_rows: null  # the longest step; a sample of 5000 rows costs about a thirtieth
stability_seeds: 3  # each is one more search
