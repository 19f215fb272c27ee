paper:
  title: Improving Arabic Fake News Detection Using Optimized Feature Selection
  authors: Hawashin et al.
  claim: >-
    Keeping 1,000 terms by chi-square lifts an SVM's F1 on AFND from 0.95 to 0.958,
    close to AraBERT's 0.97.
  needs: With AFND and AraBERT, which download on first use, run
  averaged: false

conclusions:
  selection helps:
    statement: Keeping only the most telling words, picked by the chi-square test, improves detection.
    rests_on: ["Selection raises the SVM's F1"]
  words detect fake news:
    statement: A simple classifier that weighs those words can tell fake Arabic news from real.
    rests_on: [Table IV]
  the SVM is best:
    statement: On all words, the support vector machine (SVM) is the best of five classical classifiers.
    rests_on: [Best classical model]
  close to AraBERT:
    statement: With those words the SVM comes close to the language model AraBERT, and trains far faster.
    rests_on: ["Rankings, AraBERT", Lead of AraBERT]

claims:
  Table I:
    source: Table I
    <<: &afnd {dataset: [afnd], sample: 60000}
    settings:
      <<: &stated
        balance: true
        remove_diacritics: true
        collapse_repeats: true
        remove_punctuation: true
        remove_stop_words: true
        max_terms: 10000
        min_rows: 3
      search_folds: 10
    readings: &inferred
      remove_tatweel: true
      unify_letters: true
      stem: false
      test_size: 0.2
    turns_on: [our choice of grids]
    kind: exact
    values:
      SVM kernel: RBF
      SVM C: "0.1"
      SVM gamma: "1"
      Logistic regression C: "0.5"
      Random forest trees: "100"
      KNN neighbours: "10"
  Table II:
    source: Table II
    <<: &ruled
      <<: *afnd
      settings: &printed {<<: *stated, printed_settings: true}
      readings: {<<: *inferred, average: closest}
      needs_reruns: true
      # AFND is labelled by outlet, so a subset from a few outlets would be a far easier one.
      may_explain: &sample our random sample of AFND, as the paper does not say how it drew its own
    columns: &scores [recall, precision, F1]
    rows:
      SVM: ["0.94", "0.96", "0.95"]
      Logistic regression: ["0.93", "0.93", "0.93"]
      Random forest: ["0.93", "0.93", "0.93"]
      KNN: ["0.88", "0.88", "0.88"]
  Table II, Naive Bayes:
    source: Table II
    <<: *ruled
    turns_on: &bayes [our choice of the multinomial kind of Naive Bayes]
    columns: *scores
    rows:
      Naive Bayes: ["0.86", "0.86", "0.86"]
  Table II, AraBERT:
    source: Table II
    <<: &arabert
      <<: *afnd
      readings: {transformer_rows: null, transformer_epochs: 3, transformer_length: 128}
      turns_on: [our reading of AraBERT's default settings]
    columns: *scores
    rows:
      AraBERT: ["0.96", "0.98", "0.97"]
  Table III:
    source: Table III
    <<: *ruled
    columns: ["200", "400", "600", "800", "1000", "1200"]
    rows:
      SVM: ["0.871", "0.9", "0.929", "0.946", "0.958", "0.953"]
  Table IV:
    source: Table IV
    <<: *ruled
    columns: *scores
    rows:
      SVM: ["0.94", "0.96", "0.95"]
      SVM + chi-square: ["0.943", "0.969", "0.958"]
  Table IV, AraBERT:
    source: Table IV
    <<: *arabert
    columns: *scores
    rows:
      AraBERT: ["0.96", "0.98", "0.97"]
  Best classical model:
    <<: &ranking
      source: Section IV.E
      <<: *afnd
      settings: *printed
      readings: *inferred
      may_explain: *sample
      kind: exact
      columns: [answer]
    rows:
      Best classical model: [SVM]
  Two weakest models:
    <<: *ranking
    turns_on: *bayes
    rows:
      Two weakest models: [KNN and Naive Bayes]
  Best number of terms:
    <<: *ranking
    settings: {<<: *printed, feature_counts: [200, 400, 600, 800, 1000, 1200]}
    rows:
      Best number of terms: ["1000"]
  Selection raises the SVM's F1:
    <<: *ranking
    rows:
      Selection raises the SVM's F1: ["yes"]
  Rankings, AraBERT:
    source: Section IV.E
    <<: *arabert
    kind: exact
    values:
      AraBERT has the highest F1: "yes"
      The SVM fits faster than AraBERT: "yes"
  Lead of AraBERT:
    source: Section IV.E
    <<: *arabert
    values:
      AraBERT minus SVM + chi-square, F1: 1.5%
