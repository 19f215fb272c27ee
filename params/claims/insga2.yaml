paper:
  title: Innovative multi objective optimization based automatic fake news detection
  authors: Barut, Yildirim, Alatas and Yildirim
  venue: PeerJ Computer Science 11:e3016 (2025)
  doi: 10.7717/peerj-cs.3016
  claim: >-
    NSGA-II with a new crowding operator evolves rules that recall more fake news than eight
    classifiers do, at a competitive precision.
  needs: With all of ISOT, and a GPU or many hours for the networks and pretrained models, run

conclusions:
  printed scores:
    statement: >-
      On COVID and Syria news, the published precision (how many flagged articles are fake) and
      recall (how many fakes are flagged) show that the rules detect fakes.
    rests_on: [Table 5, Table 6, Table 7, Table 8]
  the search:
    statement: An evolutionary search can learn word rules that tell fake news from real.
    rests_on: [Table 5, Table 7]
  recall:
    statement: The rules miss less fake news than ordinary classifiers do.
    rests_on: [Table 5, Table 7]
  crowding:
    statement: >-
      A new way to keep the rules varied (the crowding distance level) gives better rules than the
      usual way.
    rests_on: [Table 13, "Table 13, test"]
  small corpora:
    statement: On small datasets, the rules do better than ordinary classifiers.
    rests_on: ["Table 14, COVID matrix, classical", "Table 14, Syria matrix, classical"]

claims:
  Table 2, COVID:
    source: Table 2
    dataset: [covid]
    kind: exact
    columns: [rows, real, fake]
    rows:
      COVID: ["3,119", "2,061", "1,058"]
  Table 2, FA-KES:
    source: Table 2
    dataset: [fa-kes]
    kind: exact
    columns: [rows, real, fake]
    rows:
      FA-KES: ["804", "426", "378"]
  Table 2, ISOT:
    source: Table 2
    dataset: [isot]
    kind: exact
    columns: [rows, real, fake]
    rows:
      ISOT: ["44,858", "21,417", "24,441"]
  Table 2, GossipCop:
    source: Table 2
    dataset: [gossipcop]
    guessed: [gossipcop]
    kind: exact
    columns: [rows, real, fake]
    rows:
      GossipCop: ["22,125", "16,790", "5,335"]
  Table 2, COVID matrix:
    source: Table 2
    dataset: [covid-matrix]
    kind: exact
    columns: [stems]
    rows:
      COVID matrix: ["134"]
  Table 2, Syria matrix:
    source: Table 2
    dataset: [syria-matrix]
    kind: exact
    columns: [stems]
    rows:
      Syria matrix: ["109"]
  # Judged as the authors' program runs: on its folds, with the rules that it tests.
  Table 5:
    source: Table 5
    dataset: [covid-matrix]
    <<: &by_fold
      settings: &public {folds: 5, candidates: 20, tau: 0.45}
      columns: &statistics
        [precision / mean, precision / min, precision / max, precision / sd,
         recall / mean, recall / min, recall / max, recall / sd]
      columns_turn_on:
        precision / min: &pooled how many rules the paper pooled, which it does not say
        precision / max: *pooled
        recall / min: *pooled
        recall / max: *pooled
    rows:
      Public code (random rules) / 1: ["0.33", "0.32", "0.34", "0.01", "0.93", "0.74", "1.00", "0.07"]
      Public code (random rules) / 2: ["0.34", "0.29", "0.36", "0.02", "0.89", "0.62", "1.00", "0.11"]
      Public code (random rules) / 3: ["0.34", "0.31", "0.36", "0.01", "0.81", "0.53", "1.00", "0.14"]
      Public code (random rules) / 4: ["0.35", "0.31", "0.38", "0.02", "0.89", "0.49", "1.00", "0.13"]
      Public code (random rules) / 5: ["0.32", "0.26", "0.34", "0.02", "0.85", "0.46", "0.99", "0.16"]
  Table 6:
    source: Table 6
    dataset: [covid-matrix]
    <<: *by_fold
    rows:
      Public code (random rules) / 1: ["0.66", "0.60", "0.69", "0.02", "0.85", "0.22", "1.00", "0.20"]
      Public code (random rules) / 2: ["0.66", "0.58", "0.69", "0.02", "0.86", "0.40", "1.00", "0.17"]
      Public code (random rules) / 3: ["0.66", "0.63", "0.67", "0.01", "0.89", "0.64", "1.00", "0.11"]
      Public code (random rules) / 4: ["0.65", "0.59", "0.67", "0.02", "0.91", "0.61", "1.00", "0.11"]
      Public code (random rules) / 5: ["0.67", "0.66", "0.68", "0.00", "0.93", "0.74", "0.99", "0.07"]
  Table 7:
    source: Table 7
    dataset: [syria-matrix]
    <<: *by_fold
    rows:
      Public code (random rules) / 1: ["0.41", "0.35", "0.44", "0.02", "0.89", "0.61", "1.00", "0.11"]
      Public code (random rules) / 2: ["0.47", "0.44", "0.50", "0.02", "0.85", "0.67", "0.97", "0.12"]
      Public code (random rules) / 3: ["0.48", "0.45", "0.53", "0.02", "0.84", "0.41", "0.99", "0.14"]
      Public code (random rules) / 4: ["0.48", "0.43", "0.50", "0.02", "0.82", "0.32", "0.99", "0.18"]
      Public code (random rules) / 5: ["0.51", "0.48", "0.55", "0.02", "0.84", "0.49", "1.00", "0.15"]
  Table 8:
    source: Table 8
    dataset: [syria-matrix]
    <<: *by_fold
    rows:
      Public code (random rules) / 1: ["0.59", "0.55", "0.61", "0.02", "0.89", "0.51", "1.00", "0.14"]
      Public code (random rules) / 2: ["0.53", "0.48", "0.57", "0.02", "0.84", "0.56", "0.99", "0.12"]
      Public code (random rules) / 3: ["0.53", "0.51", "0.57", "0.02", "0.87", "0.71", "0.99", "0.09"]
      Public code (random rules) / 4: ["0.52", "0.50", "0.58", "0.02", "0.86", "0.54", "1.00", "0.14"]
      Public code (random rules) / 5: ["0.48", "0.44", "0.51", "0.02", "0.88", "0.66", "1.00", "0.11"]
  Table 9:
    source: Table 9
    dataset: [news-matrix]
    guessed: [news-matrix]
    <<: *by_fold
    rows:
      Public code (random rules) / 1: &t9f1 ["0.52", "0.52", "0.57", "0.01", "0.97", "0.80", "1.00", "0.06"]
      Public code (random rules) / 2: &t9f2 ["0.52", "0.49", "0.53", "0.01", "0.95", "0.59", "1.00", "0.09"]
      Public code (random rules) / 3: &t9f3 ["0.53", "0.51", "0.56", "0.01", "0.97", "0.84", "1.00", "0.05"]
      Public code (random rules) / 4: &t9f4 ["0.51", "0.50", "0.53", "0.01", "0.96", "0.62", "1.00", "0.08"]
      Public code (random rules) / 5: &t9f5 ["0.54", "0.51", "0.56", "0.01", "0.97", "0.83", "1.00", "0.04"]
  Table 10:
    source: Table 10
    dataset: [news-matrix]
    guessed: [news-matrix]
    <<: *by_fold
    rows:
      Public code (random rules) / 1: &t10f1 ["0.53", "0.52", "0.53", "0.00", "0.99", "0.96", "1.00", "0.01"]
      Public code (random rules) / 2: &t10f2 ["0.52", "0.48", "0.54", "0.01", "0.94", "0.45", "1.00", "0.15"]
      Public code (random rules) / 3: &t10f3 ["0.53", "0.52", "0.54", "0.01", "0.96", "0.87", "1.00", "0.05"]
      Public code (random rules) / 4: &t10f4 ["0.55", "0.53", "0.61", "0.03", "0.94", "0.85", "1.00", "0.06"]
      Public code (random rules) / 5: &t10f5 ["0.54", "0.52", "0.65", "0.03", "0.95", "0.31", "1.00", "0.16"]
  # From raw text the folds are ours, so only means over the folds can be compared.
  Table 9, ISOT:
    source: Table 9
    dataset: [isot]
    <<: &from_text
      settings: {<<: *public, stems: &stems {covid: 134, fa-kes: 109, isot: 136, gossipcop: 147}}
      turns_on: [&our_stems our own cleaning and stems]
      columns: *statistics
    means:
      Public code (random rules) / mean: [*t9f1, *t9f2, *t9f3, *t9f4, *t9f5]
  Table 10, ISOT:
    source: Table 10
    dataset: [isot]
    <<: *from_text
    means:
      Public code (random rules) / mean: [*t10f1, *t10f2, *t10f3, *t10f4, *t10f5]
  # The paper has 22,125 articles. We have 22,140 titles.
  Table 11:
    source: Table 11
    dataset: [gossipcop]
    guessed: [gossipcop]
    <<: *from_text
    means:
      Public code (random rules) / mean:
        - ["0.55", "0.52", "0.57", "0.01", "0.97", "0.85", "1", "0.05"]
        - ["0.53", "0.51", "0.56", "0.01", "0.96", "0.83", "1", "0.06"]
        - ["0.55", "0.52", "0.57", "0.01", "0.97", "0.84", "1", "0.05"]
        - ["0.53", "0.5", "0.56", "0.01", "0.95", "0.81", "1", "0.07"]
        - ["0.55", "0.52", "0.57", "0.01", "0.96", "0.85", "1", "0.05"]
  Table 12:
    source: Table 12
    dataset: [gossipcop]
    guessed: [gossipcop]
    <<: *from_text
    means:
      Public code (random rules) / mean:
        - ["0.76", "0.75", "0.77", "0", "0.99", "0.88", "1", "0.03"]
        - ["0.56", "0.55", "0.62", "0.02", "0.96", "0.64", "1", "0.1"]
        - ["0.75", "0.7", "0.76", "0.02", "0.98", "0.82", "1", "0.05"]
        - ["0.76", "0.7", "0.77", "0.01", "0.99", "0.85", "1", "0.04"]
        - ["0.61", "0.6", "0.76", "0.06", "0.99", "0.93", "1", "0.03"]
  # The stems that the text names from each figure.
  Figure 7:
    source: Figure 7
    dataset: [covid]
    <<: &named_stems
      turns_on: [*our_stems, our reading of a stem's weight]
      kind: exact
      columns: [among the ten heaviest]
    rows:
      COVID / fake / isol: ["yes"]
      COVID / fake / issu: ["yes"]
      COVID / real / unit: ["yes"]
  Figure 9:
    source: Figure 9
    dataset: [fa-kes]
    <<: *named_stems
    rows:
      FA-KES / fake / opposit: ["yes"]
      FA-KES / fake / dozen: ["yes"]
      FA-KES / real / opposit: ["yes"]
      FA-KES / real / dozen: ["yes"]
  Figure 11:
    source: Figure 11
    dataset: [isot]
    <<: *named_stems
    rows:
      ISOT / fake / washington: ["yes"]
      ISOT / real / washington: ["yes"]
  Figure 13:
    source: Figure 13
    dataset: [gossipcop]
    guessed: [gossipcop]
    <<: *named_stems
    rows:
      GossipCop / fake / kardashian: ["yes"]
      GossipCop / real / star: ["yes"]
  # The paper names no dataset or class. Its values lie nearest to the share of COVID's real class.
  Table 13:
    source: Table 13
    dataset: [covid-matrix]
    guessed: [covid-matrix]
    <<: &paired
      settings:
        <<: *public
        generations: 100
        crossover_rate: 0.8
        mutation_rate: 0.1
        distribution_index: 5
        paired_runs: 30
      readings: {similarity: equal, mutation_per: gene}
    columns: [mean, sd, median]
    rows:
      CD: ["0.6802", "0.0098", "0.6799"]
      CDL: ["0.7053", "0.0079", "0.7057"]
  Table 13, test:
    source: Table 13
    dataset: [covid-matrix]
    guessed: [covid-matrix]
    <<: *paired
    kind: p
    values:
      CDL minus CD: "higher, p = 1.86e-9"
  # Higher or lower is INSGA-2's score beside the baseline's in Table 14. A tie has neither.
  # The authors' matrices hold no text, so the pretrained models are judged on the corpora.
  Table 14, COVID matrix, classical:
    source: Table 14
    dataset: [covid-matrix]
    settings: {<<: [*public, &classical {folds: 5}]}
    kind: p
    turns_on: [&choice "how the paper chose its rules, which it does not say"]
    columns: &tests [Public code (random rules) / precision, Public code (random rules) / recall]
    rows:
      COVID matrix / SVM: ["lower, p = 0.0003", "higher, p = 0.0001"]
      COVID matrix / DT: ["lower, p = 0.014", "higher, p = 0.00004"]
      COVID matrix / NB: ["lower, p = 0.006", "higher, p = 0.00002"]
  Table 14, COVID matrix, networks:
    source: Table 14
    dataset: [covid-matrix]
    settings: {<<: [*public, &networks {folds: 5, network_folds: 5, epochs: 50}]}
    kind: p
    turns_on: [*choice]
    columns: *tests
    rows:
      COVID matrix / RNN: ["lower, p = 0.012", "higher, p = 0.00005"]
      COVID matrix / CNN: ["lower, p = 0.03", "higher, p = 0.00004"]
      COVID matrix / Bi-LSTM: ["lower, p = 0.001", "higher, p = 0.00001"]
  Table 14, COVID, BERT:
    source: Table 14
    dataset: [covid]
    settings: {<<: [*public, &bert {folds: 5, max_length: 128, bert_model: google-bert/bert-base-uncased}]}
    kind: p
    turns_on: [*choice]
    columns: *tests
    rows:
      COVID / BERT: ["lower, p = 0.0005", "higher, p = 0.00002"]
  Table 14, COVID, RoBERTa:
    source: Table 14
    dataset: [covid]
    settings: {<<: [*public, &roberta {folds: 5, pretrained_folds: 5, pretrained_epochs: 3, max_length: 128,
      roberta_model: FacebookAI/roberta-base}]}
    kind: p
    turns_on: [*choice]
    columns: *tests
    rows:
      COVID / RoBERTa: ["lower, p = 0.0001", "higher, p = 0.00001"]
  Table 14, Syria matrix, classical:
    source: Table 14
    dataset: [syria-matrix]
    settings: {<<: [*public, *classical]}
    kind: p
    turns_on: [*choice]
    columns: *tests
    rows:
      Syria matrix / SVM: ["higher, p = 0.0004", "higher, p = 0.00001"]
      Syria matrix / DT: ["higher, p = 0.0006", "higher, p = 0.00001"]
      Syria matrix / NB: ["higher, p = 0.0008", "higher, p = 0.00001"]
  Table 14, Syria matrix, networks:
    source: Table 14
    dataset: [syria-matrix]
    settings: {<<: [*public, *networks]}
    kind: p
    turns_on: [*choice]
    columns: *tests
    rows:
      Syria matrix / RNN: ["higher, p = 0.002", "higher, p = 0.00001"]
      Syria matrix / CNN: ["higher, p = 0.00001", "higher, p = 0.00001"]
      Syria matrix / Bi-LSTM: ["higher, p = 0.003", "higher, p = 0.00005"]
  Table 14, FA-KES, BERT:
    source: Table 14
    dataset: [fa-kes]
    settings: {<<: [*public, *bert]}
    kind: p
    turns_on: [*choice]
    columns: *tests
    rows:
      FA-KES / BERT: ["higher, p = 0.0007", "higher, p = 0.00003"]
  Table 14, FA-KES, RoBERTa:
    source: Table 14
    dataset: [fa-kes]
    settings: {<<: [*public, *roberta]}
    kind: p
    turns_on: [*choice]
    columns: *tests
    rows:
      FA-KES / RoBERTa: ["higher, p = 0.002", "higher, p = 0.0002"]
  Table 14, ISOT, classical:
    source: Table 14
    dataset: [isot]
    settings: {<<: [*public, *classical]}
    kind: p
    turns_on: [*choice]
    columns: *tests
    rows:
      ISOT / SVM: ["lower, p = 0.00001", "higher, p = 0.00001"]
      ISOT / DT: ["lower, p = 0.00001", "higher, p = 0.00001"]
      ISOT / NB: ["lower, p = 0.00001", "higher, p = 0.00001"]
  Table 14, ISOT, networks:
    source: Table 14
    dataset: [isot]
    settings: {<<: [*public, *networks]}
    kind: p
    turns_on: [*choice]
    columns: *tests
    rows:
      ISOT / RNN: ["lower, p = 0.00001", "higher, p = 0.00001"]
      ISOT / CNN: ["lower, p = 0.00001", "higher, p = 0.00001"]
      ISOT / Bi-LSTM: ["lower, p = 0.00001", "higher, p = 0.00001"]
  Table 14, ISOT, BERT:
    source: Table 14
    dataset: [isot]
    settings: {<<: [*public, *bert]}
    kind: p
    turns_on: [*choice]
    columns: *tests
    rows:
      ISOT / BERT: ["lower, p = 0.00001", "higher, p = 0.00001"]
  Table 14, ISOT, RoBERTa:
    source: Table 14
    dataset: [isot]
    settings: {<<: [*public, *roberta]}
    kind: p
    turns_on: [*choice]
    columns: *tests
    rows:
      ISOT / RoBERTa: ["lower, p = 0.00001", "higher, p = 0.00001"]
  Table 14, GossipCop, classical:
    source: Table 14
    dataset: [gossipcop]
    guessed: [gossipcop]
    settings: {<<: [*public, *classical]}
    kind: p
    turns_on: [*choice]
    columns: *tests
    rows:
      GossipCop / SVM: ["lower, p = 0.035", "higher, p = 0.012"]
      GossipCop / DT: ["lower, p = 0.025", "higher, p = 0.009"]
      GossipCop / NB: ["0.04", "higher, p = 0.017"]
  Table 14, GossipCop, networks:
    source: Table 14
    dataset: [gossipcop]
    guessed: [gossipcop]
    settings: {<<: [*public, *networks]}
    kind: p
    turns_on: [*choice]
    columns: *tests
    rows:
      GossipCop / RNN: ["higher, p = 0.008", "higher, p = 0.0001"]
      GossipCop / CNN: ["lower, p = 0.03", "higher, p = 0.011"]
      GossipCop / Bi-LSTM: ["0.05", "higher, p = 0.015"]
  Table 14, GossipCop, BERT:
    source: Table 14
    dataset: [gossipcop]
    guessed: [gossipcop]
    settings: {<<: [*public, *bert]}
    kind: p
    turns_on: [*choice]
    columns: *tests
    rows:
      GossipCop / BERT: ["lower, p = 0.001", "0.45"]
  Table 14, GossipCop, RoBERTa:
    source: Table 14
    dataset: [gossipcop]
    guessed: [gossipcop]
    settings: {<<: [*public, *roberta]}
    kind: p
    turns_on: [*choice]
    columns: *tests
    rows:
      GossipCop / RoBERTa: ["lower, p = 0.0002", "lower, p = 0.025"]
  Table 15, COVID matrix, rules:
    source: Table 15
    dataset: [covid-matrix]
    settings: *public
    turns_on: [*choice]
    columns: [precision, recall]
    means:
      COVID matrix / Public code (random rules), listed rules:
        [["0.68", "0.97"], ["0.68", "0.96"], ["0.67", "0.99"], ["0.67", "0.97"],
         ["0.67", "0.98"], ["0.66", "0.99"], ["0.66", "0.93"], ["0.66", "0.98"]]
    rows:
      COVID matrix / Public code (random rules), tested rule: ["0.68", "0.97"]
  Table 15, COVID matrix, classical:
    source: Table 15
    dataset: [covid-matrix]
    settings: *classical
    needs_reruns: true
    columns: [precision, recall]
    rows:
      COVID matrix / SVM: ["0.78", "0.79"]
      COVID matrix / DT: ["0.7", "0.7"]
      COVID matrix / NB: ["0.72", "0.69"]
  Table 15, COVID matrix, networks:
    source: Table 15
    dataset: [covid-matrix]
    settings: *networks
    needs_reruns: true
    readings: {network_steps: null}
    columns: [precision, recall]
    rows:
      COVID matrix / RNN: ["0.7", "0.71"]
      COVID matrix / CNN: ["0.69", "0.7"]
      COVID matrix / Bi-LSTM: ["0.73", "0.74"]
  Table 15, COVID, BERT:
    source: Table 15
    dataset: [covid]
    settings: *bert
    needs_reruns: true
    columns: [precision, recall]
    rows:
      COVID / BERT: ["0.78", "0.78"]
  Table 15, COVID, RoBERTa:
    source: Table 15
    dataset: [covid]
    settings: *roberta
    needs_reruns: true
    columns: [precision, recall]
    rows:
      COVID / RoBERTa: ["0.81", "0.88"]
  Table 15, Syria matrix, rules:
    source: Table 15
    dataset: [syria-matrix]
    settings: *public
    turns_on: [*choice]
    columns: [precision, recall]
    means:
      Syria matrix / Public code (random rules), listed rules:
        [["0.61", "0.88"], ["0.59", "0.98"], ["0.59", "0.99"], ["0.59", "0.92"],
         ["0.59", "1"], ["0.59", "0.97"], ["0.59", "0.84"], ["0.58", "0.96"]]
    rows:
      Syria matrix / Public code (random rules), tested rule: ["0.61", "0.88"]
  Table 15, Syria matrix, classical:
    source: Table 15
    dataset: [syria-matrix]
    settings: *classical
    needs_reruns: true
    columns: [precision, recall]
    rows:
      Syria matrix / SVM: ["0.53", "0.53"]
      Syria matrix / DT: ["0.53", "0.53"]
      Syria matrix / NB: ["0.54", "0.54"]
  Table 15, Syria matrix, networks:
    source: Table 15
    dataset: [syria-matrix]
    settings: *networks
    needs_reruns: true
    readings: {network_steps: null}
    columns: [precision, recall]
    rows:
      Syria matrix / RNN: ["0.56", "0.56"]
      Syria matrix / CNN: ["0.49", "0.48"]
      Syria matrix / Bi-LSTM: ["0.57", "0.57"]
  Table 15, FA-KES, BERT:
    source: Table 15
    dataset: [fa-kes]
    settings: *bert
    needs_reruns: true
    columns: [precision, recall]
    rows:
      FA-KES / BERT: ["0.5", "0.49"]
  Table 15, FA-KES, RoBERTa:
    source: Table 15
    dataset: [fa-kes]
    settings: *roberta
    needs_reruns: true
    columns: [precision, recall]
    rows:
      FA-KES / RoBERTa: ["0.54", "0.6"]
  Table 15, ISOT, rules:
    source: Table 15
    dataset: [isot]
    settings: *public
    turns_on: [*choice]
    columns: [precision, recall]
    means:
      ISOT / Public code (random rules), listed rules:
        [["0.54", "0.974"], ["0.54", "0.994"], ["0.53", "0.999"], ["0.53", "0.978"],
         ["0.53", "0.999"], ["0.53", "0.991"], ["0.53", "0.969"]]
    rows:
      ISOT / Public code (random rules), tested rule: ["0.54", "0.974"]
  Table 15, ISOT, classical:
    source: Table 15
    dataset: [isot]
    settings: {<<: *classical, stems: *stems}
    turns_on: [*our_stems]
    columns: [precision, recall]
    rows:
      ISOT / SVM: ["0.93", "0.93"]
      ISOT / DT: ["0.9", "0.9"]
      ISOT / NB: ["0.87", "0.87"]
  Table 15, ISOT, networks:
    source: Table 15
    dataset: [isot]
    settings: {<<: *networks, stems: *stems}
    turns_on: [*our_stems]
    readings: {network_steps: null}
    columns: [precision, recall]
    rows:
      ISOT / RNN: ["0.89", "0.89"]
      ISOT / CNN: ["0.92", "0.92"]
      ISOT / Bi-LSTM: ["0.92", "0.91"]
  Table 15, ISOT, BERT:
    source: Table 15
    dataset: [isot]
    settings: *bert
    needs_reruns: true
    columns: [precision, recall]
    rows:
      ISOT / BERT: ["0.85", "0.86"]
  Table 15, ISOT, RoBERTa:
    source: Table 15
    dataset: [isot]
    settings: *roberta
    needs_reruns: true
    columns: [precision, recall]
    rows:
      ISOT / RoBERTa: ["0.88", "0.86"]
  Table 15, GossipCop, rules:
    source: Table 15
    dataset: [gossipcop]
    guessed: [gossipcop]
    settings: *public
    turns_on: [*choice]
    columns: [precision, recall]
    means:
      GossipCop / Public code (random rules), listed rules:
        [["0.77", "0.85"], ["0.76", "1"], ["0.76", "0.99"], ["0.75", "0.96"],
         ["0.7", "0.8"], ["0.73", "0.82"], ["0.6", "0.92"], ["0.58", "0.99"]]
    rows:
      GossipCop / Public code (random rules), tested rule: ["0.77", "0.85"]
  Table 15, GossipCop, classical:
    source: Table 15
    dataset: [gossipcop]
    guessed: [gossipcop]
    settings: {<<: *classical, stems: *stems}
    turns_on: [*our_stems]
    columns: [precision, recall]
    rows:
      GossipCop / SVM: ["0.78", "0.8"]
      GossipCop / DT: ["0.78", "0.8"]
      GossipCop / NB: ["0.77", "0.77"]
  Table 15, GossipCop, networks:
    source: Table 15
    dataset: [gossipcop]
    guessed: [gossipcop]
    settings: {<<: *networks, stems: *stems}
    turns_on: [*our_stems]
    readings: {network_steps: null}
    columns: [precision, recall]
    rows:
      GossipCop / RNN: ["0.7", "0.69"]
      GossipCop / CNN: ["0.78", "0.8"]
      GossipCop / Bi-LSTM: ["0.77", "0.78"]
  Table 15, GossipCop, BERT:
    source: Table 15
    dataset: [gossipcop]
    guessed: [gossipcop]
    settings: *bert
    needs_reruns: true
    columns: [precision, recall]
    rows:
      GossipCop / BERT: ["0.84", "0.85"]
  Table 15, GossipCop, RoBERTa:
    source: Table 15
    dataset: [gossipcop]
    guessed: [gossipcop]
    settings: *roberta
    needs_reruns: true
    columns: [precision, recall]
    rows:
      GossipCop / RoBERTa: ["0.87", "0.88"]
