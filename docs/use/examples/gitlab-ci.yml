# Add to .gitlab-ci.yml. Any image with curl and glibc 2.28 or later will do.
wirecheck:
  image: node:26
  variables:
    WIRECHECK_URL: https://github.com/OWNER/wirecheck # Placeholder: put in the repository's URL.
    WIRECHECK_VERSION: 0.3.0
  before_script:
    - mkdir .wirecheck
    - >
      curl -fsSL
      "$WIRECHECK_URL/releases/download/v$WIRECHECK_VERSION/wirecheck-$WIRECHECK_VERSION-linux-$(uname -m).tar.gz"
      | tar -xz --strip-components 1 -C .wirecheck
  script:
    - >
      .wirecheck/bin/wirecheck run --known-failures wirecheck/known-failures.txt
      --junit wirecheck.xml --html wirecheck.html -- node wirecheck/adapter.mjs
  artifacts:
    when: always
    paths: [wirecheck.html]
    reports:
      junit: wirecheck.xml
