# The paper's method on real articles with outlets. AFND itself is the paper profile.
allow_stand_ins: false
dataset: mce-watch
repeats: 30

# Reduced: multilingual BERT in AraBERT's place, for one pass over a sample of shortened texts.
run_transformer: true
transformer: google-bert/bert-base-multilingual-cased
transformer_rows: 1000
transformer_epochs: 1
transformer_length: 64
