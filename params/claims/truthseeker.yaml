paper:
  title: >-
    Towards Accurate Fake News Detection: Evaluating Machine Learning Approaches and Feature
    Selection Strategies
  authors: Al-Tarawneh et al.
  venue: European Journal of Pure and Applied Mathematics 18(2), 6087 (2025)
  doi: 10.29020/nybg.ejpam.v18i2.6087
  claim: >-
    Classifiers on text, lexical and account features tell fake tweets from true ones with 95.8%
    accuracy. Selecting features by RFE or SelectKBest helps, and PCA is less effective.
  needs: With TruthSeeker's feature table, which downloads on first use, run

conclusions:
  accuracy:
    statement: Features of a tweet and its author tell fake from true with 95.8% accuracy.
    rests_on: [Table 4, Table 5]
  ensembles:
    statement: Ensembles of many models, such as random forest and gradient boosting, classify best.
    rests_on: [Table 4, Table 5]
  selection:
    statement: >-
      Keeping only the most telling features, by the methods RFE and SelectKBest, makes classifiers
      more accurate.
    rests_on: [RFE, SelectKBest]
  PCA:
    statement: Blending the features into a few components (PCA) works less well than selecting them.
    rests_on: [RFE, SelectKBest, PCA]

# Of all the settings below, the paper states only the standardising and the search's five folds.
claims:
  Table 4:
    source: Table 4
    dataset: [truthseeker]
    settings: &scaled {scale_tables: true}
    readings: &defaults {test_size: 0.2, seed: 42, trees: 100}
    needs_reruns: true
    columns: &metrics [accuracy, precision, recall, F1, AUC]
    rows:
      NB: [92.969%, 92.996%, 92.969%, 92.971%, 93.414%]
      LR: [95.801%, 95.801%, 95.801%, 95.801%, 95.889%]
      KNN: [92.414%, 92.414%, 92.414%, 92.414%, 95.029%]
      MLP: [95.387%, 95.387%, 95.387%, 95.387%, 95.847%]
      SVM: [95.704%, 95.704%, 95.704%, 95.704%, 95.902%]
      DT: [91.006%, 91.007%, 91.006%, 91.006%, 91.002%]
      RF: [95.801%, 95.801%, 95.801%, 95.801%, 95.892%]
  Table 5:
    source: Table 5
    dataset: [truthseeker]
    settings: *scaled
    readings: {<<: *defaults, catboost_rounds: 1000}
    needs_reruns: true
    columns: *metrics
    rows:
      Bagging: [95.738%, 95.738%, 95.738%, 95.738%, 95.893%]
      CatBoost: [95.801%, 95.801%, 95.801%, 95.801%, 95.859%]
      Extra Trees: [95.756%, 95.757%, 95.756%, 95.756%, 95.779%]
      Gradient Boosting: [95.801%, 95.801%, 95.801%, 95.801%, 95.827%]
      HistGradient Boosting: [95.801%, 95.801%, 95.801%, 95.801%, 95.904%]
      LightGBM: [95.801%, 95.801%, 95.801%, 95.801%, 95.854%]
      XGBoost: [95.790%, 95.790%, 95.790%, 95.790%, 95.880%]
  # The paper names no members, and we read the other two settings off these very numbers.
  Table 5 guesses:
    source: Table 5
    dataset: [truthseeker]
    settings: *scaled
    readings: &ensembles
      <<: *defaults
      catboost_rounds: 1000
      adaboost_depth: null
      members: [LR, DT, RF]
      outliers: unmatched
    turns_on: ["our guess at how four of the ensembles were built"]
    columns: *metrics
    rows:
      AdaBoost: [91.025%, 91.025%, 91.025%, 91.025%, 91.019%]
      Isolation Forest: [51.140%, 26.376%, 51.140%, 34.802%, 47.959%]
      Stacking: [95.801%, 95.801%, 95.801%, 95.801%, 95.816%]
      Voting: [95.786%, 95.786%, 95.786%, 95.786%, 95.892%]
  Table 5 ranking:
    source: Section 4.2
    dataset: [truthseeker]
    settings: *scaled
    readings: *ensembles
    kind: exact
    values:
      highest AUC: HistGradient Boosting
      lowest accuracy: Isolation Forest

  # Section 4.3 quotes values from the figures. One that it gives for a whole curve is listed at
  # the curve's two ends, and a range is read as running from the first end to the second.
  RFE:
    source: Section 4.3.1, Figure 1
    dataset: [truthseeker]
    readings: {<<: *defaults, scale_figures: false, rfe_ranker: DT}
    turns_on: [&unscaled our reading that the figures are unscaled, our choice of RFE's model]
    columns: *metrics
    rows:
      NB / 5: [52.28%, 58.89%, 52.28%, 43.73%, 87.87%]
      NB / 10: [null, null, null, 36.80%, null]
      NB / 30: [49.88%, 57.08%, 49.88%, 36.80%, 58.24%]
      LR / 5: [95.80%, 95.80%, 95.80%, 95.80%, 95.75%]
      LR / 10: [95.80%, null, 95.80%, 95.80%, null]
      LR / 30: [60.19%, 60.34%, 60.19%, 59.75%, 64.44%]
      KNN / 5: [72.84%, 72.83%, 72.84%, 72.82%, 79.51%]
      KNN / 10: [58.73%, null, 58.73%, 58.73%, 62.61%]
      KNN / 30: [58.73%, 58.72%, 58.73%, 58.73%, 62.61%]
      MLP / 5: [95.73%, 95.73%, 95.73%, 95.73%, 95.75%]
      MLP / 10: [79.09%, 81.86%, 79.09%, 78.74%, 89.78%]
      MLP / 30: [86.53%, 88.14%, 86.53%, 86.43%, 89.78%]
      SVM / 5: [53.49%, 53.93%, 53.49%, 53.94%, 55.73%]
      SVM / 30: [53.49%, 54.78%, 53.49%, 51.72%, 55.73%]
      DT / 5: [91.36%, 91.37%, 91.36%, 91.36%, 90.80%]
      DT / 30: [90.80%, 90.80%, 90.80%, 90.80%, 90.80%]
      RF / 5: [95.70%, 95.70%, 95.70%, 95.70%, 95.81%]
      RF / 30: [95.80%, 95.80%, 95.80%, 95.80%, 95.85%]
  SelectKBest:
    source: Section 4.3.2, Figure 2
    dataset: [truthseeker]
    readings: {<<: *defaults, scale_figures: false, kbest_score: anova}
    turns_on: [*unscaled, our choice of SelectKBest's score]
    columns: *metrics
    rows:
      NB / 5: [95.80%, 95.80%, 95.80%, 95.80%, 95.82%]
      NB / 30: [61.20%, 61.22%, 61.20%, 61.02%, 65.82%]
      LR / 5: [95.80%, 95.80%, null, 95.80%, 95.83%]
      LR / 30: [95.80%, 95.80%, null, 95.80%, 95.65%]
      KNN / 5: [95.69%, 95.69%, 95.69%, 95.69%, 95.77%]
      KNN / 30: [57.34%, 57.32%, 57.34%, 57.32%, 60.99%]
      MLP / 15: [null, 78.46%, 68.71%, 65.38%, 77.41%]
      MLP / 30: [90.64%, 90.84%, 90.64%, 90.62%, 92.15%]
      SVM / 5: [95.80%, null, 95.80%, 95.80%, 95.78%]
      SVM / 30: [53.99%, null, 53.99%, 54.00%, 55.56%]
      DT / 5: [null, 90.63%, 90.63%, 90.63%, 90.62%]
      DT / 30: [null, 90.69%, 90.69%, 90.69%, 90.93%]
      RF / 5: [95.80%, 95.80%, null, 95.80%, 95.58%]
      RF / 30: [95.80%, 95.80%, null, 95.80%, 95.74%]
  # The precisions of KNN and the SVM are as the text orders them. They look transposed.
  PCA:
    source: Section 4.3.3, Figure 3
    dataset: [truthseeker]
    readings: {<<: *defaults, scale_figures: false}
    turns_on: [*unscaled]
    columns: *metrics
    rows:
      NB / 5: [null, 55.24%, 49.76%, 37.21%, 55.04%]
      NB / 30: [null, 56.26%, 52.01%, 45.04%, 58.38%]
      LR / 5: [54.17%, 54.09%, 54.17%, 54.03%, 55.95%]
      LR / 30: [58.30%, 58.30%, 58.30%, 58.30%, 61.55%]
      KNN / 5: [58.67%, null, 58.67%, 58.67%, 62.60%]
      KNN / 30: [58.67%, 54.78%, 58.73%, 58.74%, 62.60%]
      MLP / 5: [49.23%, 47.77%, 49.23%, 44.65%, 48.11%]
      MLP / 30: [52.40%, 52.93%, 52.40%, 45.33%, 58.47%]
      SVM / 5: [53.50%, null, 53.49%, 51.74%, 55.73%]
      SVM / 30: [53.50%, 58.73%, 53.49%, null, 55.73%]
      DT / 5: [58.58%, null, 58.58%, 58.57%, 54.45%]
      DT / 30: [56.07%, null, 56.07%, 56.07%, 56.04%]
      RF / 5: [61.34%, 61.34%, 61.34%, 61.34%, 68.10%]
      RF / 30: [64.59%, 64.60%, 64.59%, 64.59%, 70.18%]
  Table 6:
    source: Table 6
    dataset: [truthseeker]
    settings: &folds {fitness_folds: 5}
    readings: &search {test_size: 0.2, seed: 42, fitness_trees: 100, fitness_rows: null}
    turns_on: [&size our choice of the search's size]
    kind: exact
    values:
      features selected: "23"
      BinaryNumTarget is among them: "yes"
  # Section 4.4 gives the forest's AUC as 95.85%, which section 4.3.4 gives to LR.
  GA:
    source: Section 4.3.4, Figure 4
    dataset: [truthseeker]
    settings: *folds
    readings: {<<: *search, scale_figures: false, trees: 100}
    turns_on: [*unscaled, *size]
    columns: *metrics
    rows:
      NB: [52%, 58%, 52%, 36%, 69.07%]
      LR: [96%, 96%, 96%, 96%, 95.85%]
      KNN: [56%, 56%, 56%, 56%, 58.99%]
      MLP: [70%, 80%, 70%, 68%, null]
      SVM: [54%, 54%, 54%, 54%, 55.53%]
      DT: [91%, 91%, 91%, 91%, 90.72%]
      RF: [96%, 96%, 96%, 96%, 95.76%]
