# `sam build` calls build-<LogicalId> from this folder (see samconfig.toml) and sets ARTIFACTS_DIR.
#
# Each layer names its packages, without their dependencies, so nothing is shipped twice or in vain;
# requirements.lock gives the versions and hashes. tests/sam proves that nothing is missing.

build-CoreLayer: PACKAGES := .. aws-lambda-powertools boto3 botocore jmespath msgspec python-dateutil s3transfer six \
	typing-extensions urllib3
build-LanguageLayer: PACKAGES := chardet fugashi ipadic markdown-it-py mdurl pystemmer pysubs2 stopwordsiso textblob
build-MinutesLayer: PACKAGES := anyascii apsw defusedxml networkx nltk numpy pocketsphinx rapidfuzz regex
build-ApiLayer: PACKAGES := annotated-types pydantic pydantic-core typing-inspection
build-SignInLayer: PACKAGES := cffi cryptography pyjwt

TARGET = $(ARTIFACTS_DIR)/python
PYTHON313 := ../.tools/lambda-python/bin/python

# Binaries are always Lambda's, whatever the host; only ipadic, which is data alone, comes as source.
# Lambda cannot write bytecode, and zipping changes the file times by which Python would check it.
build-CoreLayer build-LanguageLayer build-MinutesLayer build-ApiLayer build-SignInLayer:
	$(MAKE) --silent -C .. .tools/lambda-python/bin/python
	../.tools/uv/bin/uv pip install --quiet --python $(PYTHON313) --python-platform x86_64-manylinux_2_34 \
		--only-binary :all: --no-binary ipadic --no-binary minutewise --refresh-package minutewise \
		--link-mode copy --no-deps --constraints ../requirements.lock --target "$(TARGET)" $(PACKAGES)
	$(PYTHON313) prune.py "$(TARGET)"
	$(PYTHON313) -m compileall -q -f -j 0 --invalidation-mode unchecked-hash -d /opt/python "$(TARGET)"
