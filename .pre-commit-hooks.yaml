- id: proofpress
  name: proofpress
  description: Checks the numbers of the site, or of the file that `args` names. proofpress must be installed.
  entry: proofpress check --quiet
  language: system
  # A change to the data alone can make a number wrong.
  always_run: true
  pass_filenames: false
