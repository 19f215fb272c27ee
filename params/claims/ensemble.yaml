# The copy of the paper at hand lacks Tables 1 to 11, so these are the claims of its prose.
paper:
  title: Fake News Detection on Social Media Using Ensemble Methods
  authors: Ilyas et al.
  venue: Computers, Materials & Continua 81(3), 4525-4549, 2024
  doi: 10.32604/cmc.2024.056291
  claim: >-
    A random forest boosted into an SVM, on five joined extractors with chi-square selection,
    reaches 97% to 99% accuracy on three corpora.
  needs: >-
    Our copy of the paper lacks Table 1, which describes its corpora. With our guesses at them
    (ISOT, McIntire, and Kaggle's 2018 set, which needs a login), run
  averaged: false

conclusions:
  # Sections 5.4 and 5.5
  accuracy:
    statement: A random forest paired with an SVM tells fake news from real with 97% to 99% accuracy.
    rests_on: [Table 3, Table 5, Table 7, Section 5.5]
  # Sections 5.5 and 6
  beats earlier work:
    statement: The pair does better than the simpler classifiers of earlier studies.
    rests_on: [Statements 1, Statements 2, Statements 3]
  # Sections 3.5 and 5.3.3. The prose prints no number for it.
  pairing helps:
    statement: The method's premise is that two classifiers do better as a pair than either alone.
    rests_on: []
  # Section 5.4
  both steps help:
    statement: >-
      Describing a text in five ways and then keeping the most telling features beats either step
      alone.
    rests_on: [Statements 1]
  # Sections 5.3.3 and 5.4
  best pair:
    statement: The forest with the SVM is the most accurate pair, ahead of pairs of neural networks.
    rests_on: [Statements 1, Statements 2, Statements 3]

claims:
  Table 3:
    <<: &first
      dataset: [isot]
      guessed: [isot]
      <<: &protocol
        settings:
          tune: true
          test_sizes: [0.5, 0.4905, 0.2]
          cleaning: [tokenise, lowercase, remove_punctuation, remove_stop_words, lemmatise, stem]
        readings:
          max_terms: 10000
          min_rows: 2
          features: 2000
          dimensions: 100
          components: 100
          error_folds: 3
          network_epochs: 10
          network_width: 128
        needs_reruns: true
    source: Section 5.4, Dataset 1
    columns: &scores [accuracy, precision, recall, F1]
    rows:
      RF+SVM: ["97%", "99%", "99%", "98%"]
      LR+GB: ["82%", null, null, null]
  Table 5:
    <<: &second {<<: *protocol, dataset: [kaggle-2018], guessed: [kaggle-2018]}
    source: Section 5.4, Dataset 2
    columns: *scores
    rows:
      RF+SVM: ["99%", "99%", "100%", "99%"]
      CNN+LSTM: ["88%", null, null, null]
  Table 7:
    <<: &third {<<: *protocol, dataset: [mcintire], guessed: [mcintire]}
    source: Section 5.4, Dataset 3
    columns: *scores
    rows:
      RF+SVM: ["98%", "100%", "99%", "98%"]
      NB+DT: ["90%", null, null, null]
  Table 8: &selector
    <<: *first
    source: Section 5.4, other selectors
    turns_on: [our guess that the other selectors were tried on Dataset 1]
    columns: [accuracy]
    rows: {PCA / RF+SVM: ["95%"]}
  Table 9:
    <<: *selector
    rows: {document frequency / RF+SVM: ["94%"]}
  Table 10:
    <<: *selector
    rows: {information gain / RF+SVM: ["94%"]}
  # The prose of section 5.5 names no dataset. Section 5.4 prints this accuracy for the second.
  Section 5.5:
    <<: *second
    source: Section 5.5
    turns_on: [our guess that this accuracy is Dataset 2's]
    values: {RF+SVM accuracy: "99%"}
  Statements 1:
    <<: [&statements {source: "Sections 5.4 and 5.5, other statements", kind: exact,
      derived: our reading of the paper's prose}, *first]
    values:
      <<: &everywhere
        most accurate pair: RF+SVM
        the best classical pair is above the best network pair: "yes"
        RF+SVM is higher with all training rows than with the fewest: "yes"
        RF+SVM is above Naive Bayes on all four scores: "yes"
      least accurate pair: LR+GB
      the pairs average higher with extraction alone than with selection alone: "yes"
      the pairs average higher with both than with extraction alone: "yes"
      best selector for RF+SVM: chi-square
  Statements 2:
    <<: [*statements, *second]
    values: {<<: *everywhere, least accurate pair: CNN+LSTM}
  Statements 3:
    <<: [*statements, *third]
    values: {<<: *everywhere, least accurate pair: NB+DT}
  Split 2:
    <<: [&split {source: "Section 5.4, splits", kind: exact}, *second]
    values: {training rows: "10,387", test rows: "10,000"}
  Split 3:
    <<: [*split, *third]
    values: {training rows: "5405", test rows: "1352"}
