"""The shapes of vendors' tokens.

A row gives a least length, not the exact one: vendors lengthen their tokens, and people paste parts of them.
"""

from memory_backlog.redaction.scanning import word_set

_BASE64 = "+/="
_DOTTED = "."
_ANY = "+/=.:~%"

# Kind; prefixes; least length of what follows; its characters besides letters, digits, `_` and `-`.
PREFIXED = (
    # Models and machine learning
    ("Anthropic key", "sk-ant-", 20, ""),
    ("OpenAI key", "sk-proj- sk-svcacct- sk-admin- sk-None-", 20, ""),
    ("OpenRouter key", "sk-or-", 20, ""),
    ("Langfuse key", "sk-lf-", 20, ""),
    ("API key", "sk- sk_", 20, ""),
    ("Hugging Face token", "hf_ api_org_", 30, ""),
    ("Groq key", "gsk_", 30, ""),
    ("xAI key", "xai-", 30, ""),
    ("Perplexity key", "pplx-", 30, ""),
    ("Replicate token", "r8_", 30, ""),
    ("NVIDIA key", "nvapi-", 30, ""),
    ("Cerebras key", "csk-", 30, ""),
    ("Fireworks key", "fw_", 20, ""),
    ("Together key", "tgp_v1_", 30, ""),
    ("Anyscale key", "esecret_", 20, ""),
    ("Voyage key", "pa-", 40, ""),
    ("Jina key", "jina_", 40, ""),
    ("Pinecone key", "pcsk_", 30, ""),
    ("LangSmith key", "lsv2_ ls__", 30, ""),
    ("LlamaCloud key", "llx-", 30, ""),
    ("Tavily key", "tvly-", 20, ""),
    ("Firecrawl key", "fc-", 32, ""),
    ("RunPod key", "rpa_", 30, ""),
    ("E2B key", "e2b_", 30, ""),
    ("Weights and Biases key", "wandb_v1_", 30, ""),
    ("Apify token", "apify_api_", 30, ""),
    # Code hosts, CI and registries
    ("GitHub token", "ghp_ gho_ ghu_ ghs_ ghr_ github_pat_", 20, ""),
    ("GitLab token", "glpat- gldt- glrt- glptt- glcbt- glft- glimt- glagent- gloas- glsoat- glffct-", 20, _DOTTED),
    ("GitLab token", "GR1348941", 20, ""),
    ("Atlassian token", "ATATT ATCTT ATBB", 24, "="),
    ("Bitbucket token", "BBDC-", 30, _BASE64),
    ("Sourcegraph token", "sgp_", 40, ""),
    ("CircleCI token", "CCIPAT_ CCIPRJ_", 30, ""),
    ("Buildkite token", "bkua_ bkct_ bkaa_", 30, ""),
    ("Octopus key", "API-", 26, ""),
    ("Sonar token", "squ_ sqp_ sqa_", 40, ""),
    ("Endor Labs key", "endr+", 16, ""),
    ("npm token", "npm_", 30, ""),
    ("PyPI token", "pypi-", 40, ""),
    ("RubyGems key", "rubygems_", 40, ""),
    ("NuGet key", "oy2", 43, ""),
    ("crates.io token", "cio", 32, ""),
    ("Clojars token", "CLOJARS_", 40, ""),
    ("Docker token", "dckr_pat_ dckr_oat_", 20, ""),
    ("JFrog token", "AKCp cmVmdGtu", 40, ""),
    # Clouds and hosting
    ("AWS key", "AKIA ASIA ABIA ACCA", 16, ""),
    ("AWS key", "ABSK bedrock-api-key- IQoJb3JpZ2lu FwoGZXIvYXdz", 40, _BASE64),
    ("Amazon MWS token", "amzn.mws.", 36, ""),
    ("Google key", "AIza", 30, ""),
    ("Google token", "ya29. 1//0", 30, _DOTTED),
    ("Google secret", "GOCSPX-", 20, ""),
    ("Alibaba key", "LTAI", 12, ""),
    ("Tencent key", "AKID", 32, ""),
    ("Yandex key", "AQVN y0_", 35, ""),
    ("DigitalOcean token", "dop_v1_ doo_v1_ dor_v1_", 40, ""),
    ("Cloudflare token", "cfut_ cfat_ cfk_ v1.0-", 40, ""),
    ("Heroku key", "HRKU-", 30, ""),
    ("Fly.io token", "fo1_ fm1a_ fm1r_ fm2_", 40, _BASE64),
    ("Vercel token", "vcp_ vck_ vci_ vca_ vcr_ vercel_blob_rw_", 24, ""),
    ("Netlify token", "nfp_ nfc_ nfo_ nfu_", 30, ""),
    ("Render key", "rnd_", 24, ""),
    ("Deno token", "ddp_ ddo_", 30, ""),
    ("Scalingo token", "tk-us-", 40, ""),
    ("OpenShift token", "sha256~", 40, ""),
    ("Pulumi token", "pul-", 40, ""),
    ("Infracost key", "ico-", 32, ""),
    ("Tailscale key", "tskey-", 20, ""),
    ("Defined Networking key", "dnkey-", 40, "="),
    # Secret stores and identity
    ("Vault token", "hvs. hvb. hvr.", 24, ""),
    ("Doppler token", "dp.pt. dp.st. dp.sa. dp.ct. dp.scim. dp.audit.", 30, _DOTTED),
    ("1Password token", "ops_eyJ", 40, _BASE64),
    ("age key", "AGE-SECRET-KEY-", 40, ""),
    ("Ory token", "ory_pat_ ory_at_ ory_rt_ ory_st_", 24, _DOTTED),
    ("Adobe secret", "p8e-", 30, ""),
    # Data
    ("Supabase key", "sbp_ sb_secret_", 24, ""),
    ("PlanetScale token", "pscale_tkn_ pscale_pw_ pscale_oauth_", 24, ""),
    ("Neon key", "napi_ npg_", 12, ""),
    ("Aiven password", "AVNS_", 16, ""),
    ("Xata key", "xau_", 30, ""),
    ("Databricks token", "dapi dose", 32, ""),
    ("Prefect key", "pnu_ pnb_", 30, ""),
    ("MongoDB Atlas secret", "mdb_sa_sk_", 30, ""),
    ("Contentful token", "CFPAT-", 30, ""),
    ("Mapbox token", "sk.eyJ", 30, _DOTTED),
    # Monitoring
    ("Sentry token", "sntrys_ sntryu_ sntrya_", 30, _BASE64),
    ("Grafana token", "glc_ glsa_ eyJrIjoi", 30, _BASE64),
    ("New Relic key", "NRAK- NRII- NRIQ- NRAA- NRRA- NRJS-", 19, ""),
    ("Dynatrace token", "dt0c01. dt0s01. dt0s16.", 40, _DOTTED),
    ("Honeycomb key", "hcaik_ hcxik_ hcamk_", 40, ""),
    ("Axiom token", "xaat- xapt-", 36, ""),
    ("PostHog key", "phx_ phs_", 30, ""),
    # Payments and shops
    ("Stripe key", "sk_live_ sk_test_ rk_live_ rk_test_", 16, ""),
    ("webhook secret", "whsec_", 20, _BASE64),
    ("Square token", "sq0atp- sq0csp- EAAA", 22, "+"),
    ("Braintree token", "access_token$production$ access_token$sandbox$", 30, "$"),
    ("Plaid token", "access-production- access-development- access-sandbox-", 36, ""),
    ("Razorpay key", "rzp_live_ rzp_test_", 14, ""),
    ("Flutterwave key", "FLWSECK- FLWSECK_TEST-", 12, ""),
    ("Mercado Pago token", "APP_USR-", 30, ""),
    ("Paddle key", "pdl_live_ pdl_sdbx_", 30, ""),
    ("Polar token", "polar_oat_ polar_pat_", 30, ""),
    ("Shopify token", "shpat_ shpca_ shppa_ shpss_", 30, ""),
    ("WooCommerce key", "ck_ cs_", 40, ""),
    ("Shippo token", "shippo_live_ shippo_test_", 30, ""),
    ("EasyPost key", "EZAK EZTK", 40, ""),
    ("Duffel token", "duffel_live_ duffel_test_", 30, ""),
    # Messages
    ("Slack token", "xoxb- xoxp- xoxa- xoxr- xoxs- xoxo- xoxc- xoxe- xoxe.xoxp- xoxe.xoxb- xapp-", 16, ""),
    ("Slack token", "xoxd-", 30, _ANY),
    ("Twilio key", "SK", 32, ""),
    ("SendGrid key", "SG.", 40, _DOTTED),
    ("Mailgun key", "key-", 32, ""),
    ("Brevo key", "xkeysib- xsmtpsib-", 40, ""),
    ("Resend key", "re_", 24, ""),
    ("MailerSend token", "mlsn.", 40, ""),
    ("Facebook token", "EAA", 60, ""),
    ("X token", "AAAAAAAAAAAAAAAAAAAAA", 40, "%"),
    # Work tools
    ("Notion token", "ntn_ secret_", 40, ""),
    ("Linear key", "lin_api_ lin_oauth_", 30, ""),
    ("Figma token", "figd_ figu_", 30, ""),
    ("Postman key", "PMAK-", 40, ""),
    ("HubSpot token", "pat-na1- pat-na2- pat-eu1-", 36, ""),
    ("Dropbox token", "sl.", 60, _DOTTED),
    ("Typeform token", "tfp_", 40, ""),
    ("ReadMe key", "rdme_", 40, ""),
    ("Frame.io token", "fio-u-", 40, ""),
    ("Trigger.dev key", "tr_dev_ tr_prod_ tr_pat_", 20, ""),
    ("Inngest key", "signkey-", 40, ""),
)

# Kind; a literal that every such token holds; a pattern whose first group is the secret.
SHAPED = (
    ("JWT", "eyJ", r"(eyJ(?<![A-Za-z\d_-]{4}eyJ)[\w-]{8,}+\.[\w-]*+\.[\w-]++(?:\.[\w-]{16,}+){0,2})"),
    ("Telegram token", ":AA", r"(?<!\d)(\d{6,12}:AA[\w-]{30,})"),
    ("Discord token", ".G", r"(?<![\w-])([MNO][\w-]{23,27}\.G[\w-]{5}\.[\w-]{27,})"),
    ("Azure secret", "Q~", r"(?<![\w~])([\w~.-]{3}\dQ~[\w~.-]{30,}[\w~-])"),
    ("Terraform token", ".atlasv1.", r"([A-Za-z\d]{14}\.atlasv1\.[\w=-]{40,})"),
    ("Mailchimp key", "-us", r"(?<![A-Za-z\d])([\da-f]{32}-us\d\d?)"),
    ("Airtable token", "pat", r"(pat[A-Za-z\d]{14}\.[\da-f]{64})"),
    ("Asana token", "/", r"(?<![\w/])([12]/\d{12,20}(?:/\d{12,20})?:[\da-f]{32})"),
    ("Zoho token", "1000.", r"\b(1000\.[\da-f]{32}\.[\da-f]{32})"),
    ("Zhipu key", ".", r"\b([\da-f]{32}\.(?=[a-z\d]{0,15}[A-Z])[A-Za-z\d]{16})\b"),
    ("fal key", ":", r"\b([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}:[\da-f]{32})\b"),
    ("DeepL key", ":fx", r"([\da-f-]{36}:fx)\b"),
    ("Salesforce token", "00D", r"(00D[A-Za-z\d]{12,15}![\w.]{40,}\w)"),
    ("Firebase key", ":APA91", r"(?<![\w-])([\w-]{8,30}:APA91[\w-]{60,})"),
    ("1Password key", "A3-", r"(A3-[A-Z\d]{6}(?:-[A-Z\d]{5,11}){5,6})"),
    ("Laravel key", "base64:", r"(base64:[A-Za-z\d+/]{43}=)"),
    ("Django key", "django-insecure-", r"(django-insecure-[\w!@#$%^&*()=+-]{40,})"),
    ("Slack webhook", "hooks.slack.com/", r"hooks\.slack\.com/(?:services|workflows|triggers)/(T[\w/]{30,})"),
    ("Discord webhook", "/api/webhooks/", r"/api/webhooks/(\d{15,22}/[\w-]{30,})"),
    ("Teams webhook", "Webhook/", r"/webhook(?:b2)?/([\w@/-]{60,})"),
    ("Zapier webhook", "/hooks/catch/", r"/hooks/catch/(\d+/\w+)"),
    ("Healthchecks key", "hc-ping.com/", r"hc-ping\.com/([\w-]{22,})"),
    ("Infura key", "infura.io/", r"infura\.io/(?:ws/)?v3/([\da-f]{32})"),
    ("Alchemy key", "alchemy", r"alchemy(?:api)?\.(?:com|io)/v2/([\w-]{20,})"),
)

# Services whose bare name announces a key, as in `datadog = …`. One whose name often comes before the id of a page
# or a commit, such as Notion or GitHub, is left out.
SERVICES = word_set("""
    abuseipdb adafruit adobe adyen airbrake airtable aiven akamai algolia alibaba alphavantage amplitude anthropic apify
    apollo appdynamics artifactory asana assemblyai atlassian baremetrics beamer bigcommerce binance bitbucket bitfinex
    bitly bitrise bittrex blynk braintree braze brevo browserless browserstack bugsnag buildkite calendly censys
    chargebee checkly circleci clarifai clearbit clickhouse clickup clockify cloudflare cloudinary cloudsmith codacy
    codeclimate codecov cohere coinbase coingecko coinmarketcap confluent contentful coveralls coze crowdin customerio
    databricks datadog deepgram deepl deepseek diffbot digitalocean discord disqus doppler droneci dropbox dwolla
    dynatrace easypost elevenlabs etherscan etsy eventbrite facebook fastly figma finicity finnhub flickr foursquare
    freshbooks freshdesk geoapify giphy gitea gitter gocardless grafana greynoise groq hashicorp heroku hetzner
    honeybadger honeycomb hubspot huggingface hunterio ibm imagekit imgur influxdb infura instagram intercom ipapi
    ipdata ipgeolocation ipify ipinfo ipstack jenkins jfrog jotform kaggle klaviyo kraken kucoin lastfm launchdarkly
    linkedin linode lob loggly logzio lokalise looker mailchimp mailerlite mailgun mailjet mandrill mapbox mapquest
    mattermost maxmind meilisearch meraki messagebird mistral mixpanel moralis netlify newrelic newsapi nexmo ngrok
    nylas nytimes okta onelogin onesignal openai opencage openweather openweathermap opsgenie optimizely pagerduty
    pastebin paypal paystack pendo percy pexels pinata pinecone pingdom pipedrive pivotal plaid plivo postman postmark
    pubnub pushbullet pusher pushover qdrant quiknode rapidapi razorpay recaptcha recurly rollbar runpod salesforce
    saucelabs scaleway scraperapi scrapingbee sendbird sendgrid sendinblue serpapi shodan shopify smartsheet snyk sonar
    sonarcloud sonarqube sparkpost splunk spotify squarespace stackhawk statuscake statuspage strava stripe sumologic
    tavily teamcity telegram telnyx tmdb todoist toggl tomtom transifex travis trello twilio twitch twitter typeform
    typesense unsplash uptimerobot urlscan vercel vimeo virustotal vonage vultr wakatime wandb weatherapi weatherbit
    weatherstack weaviate webex webflow wechat wistia wpscan yandex yelp zapier zendesk zerobounce zoho
""")
