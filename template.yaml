AWSTemplateFormatVersion: "2010-09-09"
Transform: AWS::Serverless-2016-10-31
Description: minutewise - live keywords and related minutes from meeting transcripts

Metadata:
  # The rule warns that CloudFormation takes no YAML anchors. `sam build` and `sam deploy` expand them first.
  cfn-lint: {config: {ignore_checks: [W1100]}}

Parameters:
  KeywordMethod:
    Type: String
    Default: substance
    AllowedValues: [substance, corerank, pagerank, degree, rake, frequency, random]
    Description: How keywords are scored; corerank is the paper exactly
  IntervalSeconds:
    Type: Number
    Default: 60
    MinValue: 10
    MaxValue: 3600
    Description: The length of an interval, in whole seconds
  Window:
    Type: Number
    Default: 3
    MinValue: 2
    MaxValue: 20
    Description: The sliding window of the graph of words
  Budget:
    Type: Number
    Default: 10
    MinValue: 1
    MaxValue: 100
    Description: Keywords per interval
  DensityWeight:
    Type: String
    Default: auto
    AllowedPattern: 'auto|[0-9]{1,4}(\.[0-9]+)?'
    Description: Lambda, the weight of the density term; auto is the method's own
  Language:
    Type: String
    Default: auto
    AllowedPattern: "[a-z]+"
    Description: The language of all transcripts, such as english; auto tells it from the text
  QuietSeconds:
    Type: Number
    Default: 300
    MinValue: 0
    MaxValue: 86400
    Description: A run starts once the bucket has been quiet for this many whole seconds; with 0, only when asked
  LongestDelaySeconds:
    Type: Number
    Default: 3600
    MinValue: 1
    MaxValue: 86400
    Description: A run starts after this many whole seconds even if the bucket is never quiet
  BulkConcurrency:
    Type: Number
    Default: 20
    MinValue: 2
    MaxValue: 200
    Description: How many files of an archive that is copied in, or of a reindex, are read at once
  RequestsPerSecond:
    Type: Number
    Default: 200
    MinValue: 1
    Description: The API's throttle
  SmallFunctions:
    Type: String
    Default: "no"
    AllowedValues: ["no", "yes"]
    Description: Gives no function more than 512 MB, which is all that some new accounts allow
  LogDays:
    Type: Number
    Default: 30
    AllowedValues: [1, 7, 14, 30, 90, 365]
    Description: How long logs are kept
  AlarmEmail:
    Type: String
    Default: ""
    Description: An address for alarms, or nothing
  OidcIssuer:
    Type: String
    Default: ""
    AllowedPattern: "(https://.+)?"
    Description: The issuer URL of an OpenID Connect provider through which people sign in, or nothing
  OidcClientId:
    Type: String
    Default: ""
    Description: This stack's client id at that provider
  OidcClientSecret:
    Type: String
    Default: ""
    NoEcho: true
    Description: The client's secret, if it has one
  AdminGroup:
    Type: String
    Default: ""
    Description: A group at that provider whose members may do everything, or nothing

Conditions:
  HasAlarmEmail: !Not [!Equals [!Ref AlarmEmail, ""]]
  IsSmall: !Equals [!Ref SmallFunctions, "yes"]

# The bucket, the reindex function and the state machines each call a function that must know them in turn.
# Their names are derived from the stack's id (the anchor `id`) rather than referenced, which breaks those cycles.
Globals:
  Function:
    Runtime: python3.13
    Architectures: [x86_64]
    LoggingConfig:
      LogGroup: !Ref Logs
    Layers:
      - !Ref CoreLayer
    Environment:
      Variables:
        MINUTEWISE_BUCKET: !Sub ["minutewise-${Id}", &id {Id: !Select [2, !Split [/, !Ref "AWS::StackId"]]}]
        MINUTEWISE_REINDEX: !Sub ["minutewise-reindex-${Id}", *id]
        MINUTEWISE_WORKFLOW: !Sub ["arn:${AWS::Partition}:states:${AWS::Region}:${AWS::AccountId}:stateMachine:minutewise-${Id}", *id]
        MINUTEWISE_WATCHER: !Sub ["arn:${AWS::Partition}:states:${AWS::Region}:${AWS::AccountId}:stateMachine:minutewise-watcher-${Id}", *id]
        MINUTEWISE_TABLE: !Ref Table
        MINUTEWISE_BACKLOG: !Ref Backlog
        MINUTEWISE_WORK_BUCKET: !Ref WorkBucket
        MINUTEWISE_BUS: !GetAtt Bus.Arn
        MINUTEWISE_METHOD: !Ref KeywordMethod
        MINUTEWISE_INTERVAL_SECONDS: !Ref IntervalSeconds
        MINUTEWISE_WINDOW: !Ref Window
        MINUTEWISE_BUDGET: !Ref Budget
        MINUTEWISE_DENSITY_WEIGHT: !Ref DensityWeight
        MINUTEWISE_LANGUAGE: !Ref Language
        MINUTEWISE_QUIET_SECONDS: !Ref QuietSeconds
        MINUTEWISE_LONGEST_DELAY_SECONDS: !Ref LongestDelaySeconds

Resources:
  # Storage

  Bucket:
    Type: AWS::S3::Bucket
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      BucketName: !Sub ["minutewise-${Id}", *id]
      BucketEncryption:
        ServerSideEncryptionConfiguration:
          - ServerSideEncryptionByDefault: {SSEAlgorithm: AES256}
      PublicAccessBlockConfiguration:
        {BlockPublicAcls: true, BlockPublicPolicy: true, IgnorePublicAcls: true, RestrictPublicBuckets: true}
      LifecycleConfiguration:
        Rules:
          - Status: Enabled
            AbortIncompleteMultipartUpload: {DaysAfterInitiation: 1}
          # Tickets of large uploads. They outlast the failure queue's 14 days.
          - {Status: Enabled, Prefix: .minutewise/uploads/, ExpirationInDays: 15}
      # For the web page's large uploads. Only a URL that the API has signed is accepted.
      CorsConfiguration:
        CorsRules:
          - {AllowedMethods: [PUT], AllowedOrigins: ["*"], AllowedHeaders: [content-type]}

  BucketPolicy:
    Type: AWS::S3::BucketPolicy
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      Bucket: !Ref Bucket
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Deny
            Principal: "*"
            Action: s3:*
            Resource: [!GetAtt Bucket.Arn, !Sub "${Bucket.Arn}/*"]
            Condition: {Bool: {aws:SecureTransport: "false"}}

  WorkBucket:
    Type: AWS::S3::Bucket
    Properties:
      BucketEncryption:
        ServerSideEncryptionConfiguration:
          - ServerSideEncryptionByDefault: {SSEAlgorithm: AES256}
      PublicAccessBlockConfiguration:
        {BlockPublicAcls: true, BlockPublicPolicy: true, IgnorePublicAcls: true, RestrictPublicBuckets: true}
      LifecycleConfiguration:
        Rules:
          - {Status: Enabled, Prefix: work/, ExpirationInDays: 1}

  WorkBucketPolicy:
    Type: AWS::S3::BucketPolicy
    Properties:
      Bucket: !Ref WorkBucket
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Deny
            Principal: "*"
            Action: s3:*
            Resource: [!GetAtt WorkBucket.Arn, !Sub "${WorkBucket.Arn}/*"]
            Condition: {Bool: {aws:SecureTransport: "false"}}

  # An index that the bucket can rebuild. It has no backups, which would keep deleted meetings.
  Table:
    Type: AWS::DynamoDB::Table
    DeletionPolicy: Delete
    UpdateReplacePolicy: Delete
    Properties:
      BillingMode: PAY_PER_REQUEST
      AttributeDefinitions:
        - {AttributeName: pk, AttributeType: S}
        - {AttributeName: sk, AttributeType: S}
        - {AttributeName: has_problems, AttributeType: S}
        - {AttributeName: dated, AttributeType: S}
        - {AttributeName: held, AttributeType: S}
      KeySchema:
        - {AttributeName: pk, KeyType: HASH}
        - {AttributeName: sk, KeyType: RANGE}
      GlobalSecondaryIndexes:
        - IndexName: has_problems
          KeySchema:
            - {AttributeName: has_problems, KeyType: HASH}
            - {AttributeName: sk, KeyType: RANGE}
          Projection: {ProjectionType: ALL}
        - IndexName: dated
          KeySchema:
            - {AttributeName: dated, KeyType: HASH}
            - {AttributeName: held, KeyType: RANGE}
          Projection: {ProjectionType: INCLUDE, NonKeyAttributes: [format]}
      TimeToLiveSpecification: {AttributeName: expires, Enabled: true}

  Bus:
    Type: AWS::Events::EventBus
    Properties:
      Name: !Sub ["minutewise-${Id}", *id]

  # Layers, built from the lock file by layers/Makefile

  CoreLayer:
    Type: AWS::Serverless::LayerVersion
    Metadata: {BuildMethod: makefile, BuildArchitecture: x86_64}
    Properties:
      Description: minutewise, boto3 and Powertools
      ContentUri: layers/
      CompatibleRuntimes: [python3.13]
      CompatibleArchitectures: [x86_64]
      RetentionPolicy: Delete

  LanguageLayer:
    Type: AWS::Serverless::LayerVersion
    Metadata: {BuildMethod: makefile, BuildArchitecture: x86_64}
    Properties:
      Description: What reading transcripts and scoring keywords need
      ContentUri: layers/
      CompatibleRuntimes: [python3.13]
      CompatibleArchitectures: [x86_64]
      RetentionPolicy: Delete

  MinutesLayer:
    Type: AWS::Serverless::LayerVersion
    Metadata: {BuildMethod: makefile, BuildArchitecture: x86_64}
    Properties:
      Description: What relating minutes and searching need
      ContentUri: layers/
      CompatibleRuntimes: [python3.13]
      CompatibleArchitectures: [x86_64]
      RetentionPolicy: Delete

  ApiLayer:
    Type: AWS::Serverless::LayerVersion
    Metadata: {BuildMethod: makefile, BuildArchitecture: x86_64}
    Properties:
      Description: What validating requests needs
      ContentUri: layers/
      CompatibleRuntimes: [python3.13]
      CompatibleArchitectures: [x86_64]
      RetentionPolicy: Delete

  SignInLayer:
    Type: AWS::Serverless::LayerVersion
    Metadata: {BuildMethod: makefile, BuildArchitecture: x86_64}
    Properties:
      Description: What verifying ID tokens needs
      ContentUri: layers/
      CompatibleRuntimes: [python3.13]
      CompatibleArchitectures: [x86_64]
      RetentionPolicy: Delete

  # Ingest

  IngestFunction:
    Type: AWS::Serverless::Function
    Properties:
      Description: Indexes each object that lands in or leaves the bucket
      CodeUri: functions/ingest/
      Handler: ingest.handler
      MemorySize: !If [IsSmall, 512, 2048]
      Timeout: 300
      Layers:
        - !Ref LanguageLayer
        - !Ref MinutesLayer
      # Lambda's loop detection would cut off a reindex, which passes from function to function.
      RecursiveLoop: Allow
      EventInvokeConfig:
        MaximumRetryAttempts: 2
        DestinationConfig:
          OnFailure: {Type: SQS, Destination: !GetAtt Failures.Arn}
      Events:
        Objects:
          Type: S3
          Properties:
            Bucket: !Ref Bucket
            Events: [s3:ObjectCreated:*, s3:ObjectRemoved:*, s3:LifecycleExpiration:*]
      Policies:
        - Statement:
            # Without ListBucket, S3 answers 403 instead of 404 for a deleted object.
            - Effect: Allow
              Action: [s3:GetObject, s3:ListBucket]
              Resource:
                - !Sub ["arn:${AWS::Partition}:s3:::minutewise-${Id}", *id]
                - !Sub ["arn:${AWS::Partition}:s3:::minutewise-${Id}/*", *id]
            - Effect: Allow
              Action: [sqs:DeleteMessage, sqs:GetQueueAttributes, sqs:ReceiveMessage, sqs:SendMessage]
              Resource: !GetAtt Backlog.Arn
            # It stores large uploads once it has read them, and keeps meetings' dates.
            - Effect: Allow
              Action: s3:PutObject
              Resource: !Sub ["arn:${AWS::Partition}:s3:::minutewise-${Id}/*", *id]
            - Effect: Allow
              Action: s3:DeleteObject
              Resource:
                - !Sub ["arn:${AWS::Partition}:s3:::minutewise-${Id}/*.minutewise/dates/*", *id]
                - !Sub ["arn:${AWS::Partition}:s3:::minutewise-${Id}/.minutewise/uploads/*", *id]
            - Effect: Allow
              Action:
                - dynamodb:BatchGetItem
                - dynamodb:BatchWriteItem
                - dynamodb:DeleteItem
                - dynamodb:GetItem
                - dynamodb:PutItem
                - dynamodb:Query
                - dynamodb:UpdateItem
              Resource: !GetAtt Table.Arn
            - {Effect: Allow, Action: events:PutEvents, Resource: !GetAtt Bus.Arn}
            - {Effect: Allow, Action: states:StartExecution, Resource: !Ref Watcher}
            - Effect: Allow
              Action: lambda:InvokeFunction
              Resource: !Sub ["arn:${AWS::Partition}:lambda:${AWS::Region}:${AWS::AccountId}:function:minutewise-reindex-${Id}", *id]

  ReindexFunction:
    Type: AWS::Serverless::Function
    Properties:
      Description: Walks the bucket and the table, handing each key to the ingest function
      FunctionName: !Sub ["minutewise-reindex-${Id}", *id]
      CodeUri: functions/reindex/
      Handler: reindex.handler
      MemorySize: 512
      Timeout: 900
      Layers:
        - !Ref LanguageLayer
      RecursiveLoop: Allow
      Environment:
        Variables:
          MINUTEWISE_INGEST: !Ref IngestFunction
          MINUTEWISE_BULK_CONCURRENCY: !Ref BulkConcurrency
      EventInvokeConfig:
        MaximumRetryAttempts: 2
        DestinationConfig:
          OnFailure: {Type: SQS, Destination: !GetAtt Failures.Arn}
      Policies:
        - Statement:
            - {Effect: Allow, Action: s3:ListBucket, Resource: [!GetAtt Bucket.Arn, !GetAtt WorkBucket.Arn]}
            - {Effect: Allow, Action: s3:DeleteObject, Resource: !Sub "${WorkBucket.Arn}/results/*"}
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:BatchWriteItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:Scan]
              Resource: !GetAtt Table.Arn
            - Effect: Allow
              Action: lambda:InvokeFunction
              Resource:
                - !GetAtt IngestFunction.Arn
                - !Sub ["arn:${AWS::Partition}:lambda:${AWS::Region}:${AWS::AccountId}:function:minutewise-reindex-${Id}", *id]

  MaintenanceFunction:
    Type: AWS::Serverless::Function
    Properties:
      Description: Starts the reindex that an upgrade needs, and deletes what spaces no longer keep
      CodeUri: functions/maintenance/
      Handler: maintenance.handler
      MemorySize: 512
      Timeout: 600
      Layers:
        - !Ref LanguageLayer
      Events:
        Timer:
          Type: Schedule
          Properties: {Schedule: rate(15 minutes)}
      Policies:
        - Statement:
            - {Effect: Allow, Action: s3:ListBucket, Resource: !GetAtt Bucket.Arn}
            - {Effect: Allow, Action: s3:DeleteObject, Resource: !Sub "${Bucket.Arn}/*"}
            - {Effect: Allow, Action: s3:GetObject, Resource: !Sub "${Bucket.Arn}/.minutewise/access/*"}
            - {Effect: Allow, Action: s3:PutObject, Resource: !Sub "${Bucket.Arn}/.minutewise/audit/*"}
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query, dynamodb:UpdateItem]
              Resource: !GetAtt Table.Arn
            - {Effect: Allow, Action: dynamodb:Query, Resource: !Sub "${Table.Arn}/index/dated"}
            - {Effect: Allow, Action: states:StartExecution, Resource: !Ref Watcher}
            - {Effect: Allow, Action: lambda:InvokeFunction, Resource: !GetAtt ReindexFunction.Arn}

  Backlog:
    Type: AWS::SQS::Queue
    DeletionPolicy: Delete
    UpdateReplacePolicy: Delete
    Properties:
      # Longer than the ingest function may run. A throttled delivery counts as an attempt, so there are many.
      VisibilityTimeout: 360
      RedrivePolicy: {deadLetterTargetArn: !GetAtt Failures.Arn, maxReceiveCount: 10}
      SqsManagedSseEnabled: true

  # Not one of SAM's events, which would let the function read every queue in the account.
  BacklogTrigger:
    Type: AWS::Lambda::EventSourceMapping
    Properties:
      EventSourceArn: !GetAtt Backlog.Arn
      FunctionName: !Ref IngestFunction
      BatchSize: 1
      ScalingConfig: {MaximumConcurrency: !Ref BulkConcurrency}

  Failures:
    Type: AWS::SQS::Queue
    DeletionPolicy: Delete
    UpdateReplacePolicy: Delete
    Properties:
      MessageRetentionPeriod: 1209600
      SqsManagedSseEnabled: true

  # Related minutes

  Workflow:
    Type: AWS::Serverless::StateMachine
    Properties:
      Name: !Sub ["minutewise-${Id}", *id]
      Definition:
        Comment: Finds related minutes. States hold a run's id and numbers, never text.
        StartAt: Plan
        States:
          Plan:
            Type: Task
            Resource: ${WorkflowFunctionArn}
            Parameters: {step: plan, run.$: $.run}
            ResultPath: $.plan
            Retry: &retry
              - {ErrorEquals: [RunEndedError], MaxAttempts: 0}
              - ErrorEquals:
                  - Lambda.AWSLambdaException
                  - Lambda.ClientExecutionTimeoutException
                  - Lambda.SdkClientException
                  - Lambda.ServiceException
                  - Lambda.TooManyRequestsException
                IntervalSeconds: 2
                MaxAttempts: 8
                BackoffRate: 2
              - {ErrorEquals: [States.ALL], IntervalSeconds: 2, MaxAttempts: 3, BackoffRate: 2}
            Catch: &catch [{ErrorEquals: [States.ALL], ResultPath: $.error, Next: Record failure}]
            Next: Are new files indexed
          Are new files indexed:
            Type: Choice
            Choices: [{Variable: $.plan.ready, BooleanEquals: true, Next: Term extraction}]
            Default: Wait for ingest
          Wait for ingest: {Type: Wait, Seconds: 1, Next: Plan}
          Term extraction:
            <<: &map
              Type: Map
              ItemSelector: {run.$: $.run, number.$: $$.Map.Item.Value}
              MaxConcurrency: 4
              ResultPath: $.done
              Catch: *catch
            ItemsPath: $.plan.batches
            ItemProcessor:
              StartAt: Extract a batch
              States:
                Extract a batch:
                  <<: &task {Type: Task, Resource: "${WorkflowFunctionArn}", ResultPath: $.done, Retry: *retry}
                  Parameters: {step: extract, run.$: $.run, number.$: $.number}
                  End: true
            Next: Relate each piece
          Relate each piece:
            <<: *map
            ItemsPath: $.plan.pieces
            ItemProcessor:
              StartAt: Stop-word elimination
              States:
                Stop-word elimination:
                  {<<: *task, Parameters: {step: eliminate, run.$: $.run, number.$: $.number}, Next: Clustering}
                Clustering: {<<: *task, Parameters: {step: cluster, run.$: $.run, number.$: $.number}, Next: Similarity}
                Similarity: {<<: *task, Parameters: {step: compare, run.$: $.run, number.$: $.number}, End: true}
            Next: Publish
          Publish: {<<: *task, Parameters: {step: publish, run.$: $.run}, Catch: *catch, Next: Close}
          Close: {<<: *task, Parameters: {step: close, run.$: $.run}, End: true}
          Record failure: {<<: *task, Parameters: {step: close, run.$: $.run, error.$: $.error}, Next: Failed}
          Failed: {Type: Fail, Error: RunFailed, Cause: "GET /runs/{id} gives the cause."}
      DefinitionSubstitutions:
        WorkflowFunctionArn: !GetAtt WorkflowFunction.Arn
      Policies:
        - Statement:
            - {Effect: Allow, Action: lambda:InvokeFunction, Resource: !GetAtt WorkflowFunction.Arn}

  Watcher:
    Type: AWS::Serverless::StateMachine
    Properties:
      Name: !Sub ["minutewise-watcher-${Id}", *id]
      DefinitionUri: functions/workflow/watcher.asl.json
      DefinitionSubstitutions:
        WorkflowFunctionArn: !GetAtt WorkflowFunction.Arn
      Policies:
        - Statement:
            - {Effect: Allow, Action: lambda:InvokeFunction, Resource: !GetAtt WorkflowFunction.Arn}

  WorkflowFunction:
    Type: AWS::Serverless::Function
    Properties:
      Description: Does each step of the workflow, and starts it when the watcher finds it due
      CodeUri: functions/workflow/
      Handler: workflow.handler
      # Many accounts allow no more.
      MemorySize: !If [IsSmall, 512, 3008]
      Timeout: 900
      # Each check schedules the next.
      RecursiveLoop: Allow
      Layers:
        - !Ref LanguageLayer
        - !Ref MinutesLayer
      Policies:
        - Statement:
            - Effect: Allow
              Action: s3:ListBucket
              Resource:
                - !Sub ["arn:${AWS::Partition}:s3:::minutewise-${Id}", *id]
                - !GetAtt WorkBucket.Arn
            - Effect: Allow
              Action: [s3:DeleteObject, s3:GetObject, s3:PutObject]
              Resource: !Sub ${WorkBucket.Arn}/*
            - Effect: Allow
              Action:
                - dynamodb:BatchGetItem
                - dynamodb:BatchWriteItem
                - dynamodb:DeleteItem
                - dynamodb:GetItem
                - dynamodb:PutItem
                - dynamodb:Query
                - dynamodb:UpdateItem
              Resource: !GetAtt Table.Arn
            - {Effect: Allow, Action: events:PutEvents, Resource: !GetAtt Bus.Arn}
            - Effect: Allow
              Action: states:StartExecution
              Resource:
                - !Sub ["arn:${AWS::Partition}:states:${AWS::Region}:${AWS::AccountId}:stateMachine:minutewise-${Id}", *id]
                - !Sub ["arn:${AWS::Partition}:states:${AWS::Region}:${AWS::AccountId}:stateMachine:minutewise-watcher-${Id}", *id]
            - Effect: Allow
              Action: states:DescribeExecution
              Resource: !Sub ["arn:${AWS::Partition}:states:${AWS::Region}:${AWS::AccountId}:execution:minutewise-${Id}:*", *id]

  # The API

  Token:
    Type: AWS::SecretsManager::Secret
    DeletionPolicy: Delete
    UpdateReplacePolicy: Delete
    Properties:
      Description: The bearer token of the minutewise API
      GenerateSecretString: {PasswordLength: 48, ExcludePunctuation: true}

  Api:
    Type: AWS::Serverless::HttpApi
    Properties:
      DefaultRouteSettings:
        ThrottlingRateLimit: !Ref RequestsPerSecond
        ThrottlingBurstLimit: !Ref RequestsPerSecond
      # The route key stands in for the path and query, which hold meetings' names and search words.
      AccessLogSettings:
        DestinationArn: !GetAtt AccessLogs.Arn
        Format: '{"request":"$context.requestId","ip":"$context.identity.sourceIp","method":"$context.httpMethod","route":"$context.routeKey","status":"$context.status","ms":"$context.responseLatency"}'
      Auth:
        DefaultAuthorizer: Bearer
        Authorizers:
          Bearer:
            FunctionArn: !GetAtt AuthorizerFunction.Arn
            AuthorizerPayloadFormatVersion: "2.0"
            EnableSimpleResponses: true
            EnableFunctionDefaultPermissions: true
            Identity:
              Headers: [Authorization]
              ReauthorizeEvery: 30

  AuthorizerFunction:
    Type: AWS::Serverless::Function
    Properties:
      Description: Says whose bearer token a request carries
      CodeUri: functions/authorizer/
      Handler: authorizer.handler
      MemorySize: 512
      Timeout: 10
      Layers:
        - !Ref SignInLayer
      Environment:
        Variables:
          MINUTEWISE_TOKEN_SECRET: !Ref Token
          MINUTEWISE_OIDC_ISSUER: !Ref OidcIssuer
          MINUTEWISE_OIDC_CLIENT_ID: !Ref OidcClientId
          MINUTEWISE_ADMIN_GROUP: !Ref AdminGroup
      Policies:
        - Statement:
            - {Effect: Allow, Action: secretsmanager:GetSecretValue, Resource: !Ref Token}
            - {Effect: Allow, Action: s3:ListBucket, Resource: !GetAtt Bucket.Arn}
            - {Effect: Allow, Action: s3:GetObject, Resource: !Sub "${Bucket.Arn}/.minutewise/access/*"}

  ApiFunction:
    Type: AWS::Serverless::Function
    Properties:
      Description: Serves the API and the web page
      CodeUri: functions/api/
      Handler: api.handler
      MemorySize: !If [IsSmall, 512, 1769]
      Timeout: 29
      Layers:
        - !Ref LanguageLayer
        - !Ref MinutesLayer
        - !Ref ApiLayer
      Environment:
        Variables:
          MINUTEWISE_INGEST: !Ref IngestFunction
          MINUTEWISE_FAILURES: !Ref Failures
          MINUTEWISE_MAINTENANCE: !Ref MaintenanceFunction
          MINUTEWISE_OIDC_ISSUER: !Ref OidcIssuer
          MINUTEWISE_OIDC_CLIENT_ID: !Ref OidcClientId
          MINUTEWISE_OIDC_CLIENT_SECRET: !Ref OidcClientSecret
          # These sleep 7 s at most, where the usual ten would outlast the request.
          MINUTEWISE_TABLE_RETRIES: "3"
      # Every path needs the token, except these four, which hold no data.
      Events:
        Data:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: ANY, Path: "/{proxy+}"}
        Page:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: GET, Path: /, Auth: {Authorizer: NONE}}
        Assets:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: GET, Path: "/assets/{name}", Auth: {Authorizer: NONE}}
        OpenApi:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: GET, Path: /openapi.json, Auth: {Authorizer: NONE}}
        SignIn:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: ANY, Path: /sign-in, Auth: {Authorizer: NONE}}
      Policies:
        - Statement:
            - Effect: Allow
              Action: s3:ListBucket
              Resource: [!GetAtt Bucket.Arn, !GetAtt WorkBucket.Arn]
            - {Effect: Allow, Action: [s3:DeleteObject, s3:GetObject, s3:PutObject], Resource: !Sub "${Bucket.Arn}/*"}
            - {Effect: Allow, Action: s3:GetObject, Resource: !Sub "${WorkBucket.Arn}/spaces/*"}
            - {Effect: Allow, Action: s3:GetObject, Resource: !Sub "${WorkBucket.Arn}/index/*"}
            - {Effect: Allow, Action: s3:PutObject, Resource: !Sub "${WorkBucket.Arn}/work/*/request.json.gz"}
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query, dynamodb:UpdateItem]
              Resource: !GetAtt Table.Arn
            - {Effect: Allow, Action: dynamodb:Query, Resource: !Sub "${Table.Arn}/index/*"}
            - {Effect: Allow, Action: states:StartExecution, Resource: [!Ref Workflow, !Ref Watcher]}
            - Effect: Allow
              Action: states:DescribeExecution
              Resource: !Sub arn:${AWS::Partition}:states:${AWS::Region}:${AWS::AccountId}:execution:${Workflow.Name}:*
            - Effect: Allow
              Action: [sqs:DeleteMessage, sqs:GetQueueAttributes, sqs:ReceiveMessage]
              Resource: !GetAtt Failures.Arn
            - {Effect: Allow, Action: sqs:GetQueueAttributes, Resource: !GetAtt Backlog.Arn}
            - Effect: Allow
              Action: lambda:InvokeFunction
              Resource: [!GetAtt IngestFunction.Arn, !GetAtt ReindexFunction.Arn, !GetAtt MaintenanceFunction.Arn]

  # Operation

  Logs:
    Type: AWS::Logs::LogGroup
    DeletionPolicy: Delete
    UpdateReplacePolicy: Delete
    Properties:
      RetentionInDays: !Ref LogDays

  # Under this prefix, one entry of the account's log policy serves every group, and the policy cannot outgrow its limit.
  AccessLogs:
    Type: AWS::Logs::LogGroup
    DeletionPolicy: Delete
    UpdateReplacePolicy: Delete
    Properties:
      LogGroupName: !Sub ["/aws/vendedlogs/minutewise-${Id}", *id]
      RetentionInDays: !Ref LogDays

  Alarms:
    Type: AWS::SNS::Topic

  AlarmSubscription:
    Type: AWS::SNS::Subscription
    Condition: HasAlarmEmail
    Properties:
      TopicArn: !Ref Alarms
      Protocol: email
      Endpoint: !Ref AlarmEmail

  FailuresAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: Files could not be indexed. Fix the cause in the logs, then run `minutewise retry`.
      Namespace: AWS/SQS
      MetricName: ApproximateNumberOfMessagesVisible
      Dimensions: [{Name: QueueName, Value: !GetAtt Failures.QueueName}]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      Threshold: 0
      ComparisonOperator: GreaterThanThreshold
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alarms]

  DroppedAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A failed event did not reach the failure queue. Run `minutewise reindex`.
      Namespace: AWS/Lambda
      MetricName: DestinationDeliveryFailures
      Dimensions: [{Name: FunctionName, Value: !Ref IngestFunction}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      Threshold: 0
      ComparisonOperator: GreaterThanThreshold
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alarms]

  WorkflowAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A run failed. GET /runs gives the cause.
      Namespace: AWS/States
      MetricName: ExecutionsFailed
      Dimensions: [{Name: StateMachineArn, Value: !Ref Workflow}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      Threshold: 0
      ComparisonOperator: GreaterThanThreshold
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alarms]

  WatcherAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: An automatic run could not be started. The logs give the cause; run `minutewise related --run`.
      Namespace: AWS/States
      MetricName: ExecutionsFailed
      Dimensions: [{Name: StateMachineArn, Value: !Ref Watcher}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      Threshold: 0
      ComparisonOperator: GreaterThanThreshold
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alarms]

  ApiAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: The API is answering with server errors. The logs give the cause.
      Namespace: AWS/ApiGateway
      MetricName: 5xx
      Dimensions: [{Name: ApiId, Value: !Ref Api}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      Threshold: 2
      ComparisonOperator: GreaterThanThreshold
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alarms]

Outputs:
  ApiUrl:
    Description: The API, and in a browser the web page
    Value: !Sub https://${Api}.execute-api.${AWS::Region}.${AWS::URLSuffix}
  BucketName:
    Description: Drop transcripts here
    Value: !Ref Bucket
  TokenSecret:
    Description: The secret that holds the bearer token
    Value: !Ref Token
  TableName:
    Value: !Ref Table
  WorkBucketName:
    Description: Empty this bucket before deleting the stack
    Value: !Ref WorkBucket
  EventBusName:
    Description: New keywords and finished runs are announced here
    Value: !Ref Bus
