package mask

import (
	"strings"
	"testing"
)

// body is long and mixed, as the secret part of a token is.
const body = "Zq8Lm2Xv7Rt4Kp9Wn3Bc6Hd1"

// In each text, «» surround what must be hidden. Everything else must stay.
var texts = []string{
	// By shape.
	"export GH=ghp_«" + body + "» && gh pr list",
	"use sk-«proj-" + body + "» for that",
	"aws configure set id AKIA«" + "ABCDEFGH23456789»",
	"eyJ«hbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0." + body + "»",
	"deploy «" + body + "» now",
	"-----BEGIN RSA PRIVATE KEY-----\n«MIIEowIBAAKCAQ+/\nAbCd==»\n-----END RSA PRIVATE KEY-----",
	`{"pem": "-----BEGIN PRIVATE KEY-----\n«MIIEowIBAAKCAQ»\n-----END PRIVATE KEY-----"}`,
	"curl -d @a https://hooks.slack.com/services/T01/B02/«" + body + "»",

	// By place.
	"DB_PASSWORD=«hunter» ./run", "PGPASSWORD='«correct horse»' psql", "export API_KEY=\"«0123456789abcdef»\"",
	"AWS_SECRET_ACCESS_KEY=«wJalr/K7MDENG+bPxRfi» aws s3 ls",
	"psql postgres://app:«s3cret»@db.example.com/shop", "git clone https://dev:«p@ss»@git.example.com/a.git",
	"curl 'https://example.com/a?token=«abc123»&page=2'", "curl https://example.com/a?api_key=«abc123»&page=2",
	`curl -H "Authorization: Bearer «abc.def»" https://example.com`, `curl -H 'X-Api-Key: «0a1b2c3d»' https://example.com`,
	"curl -H 'Cookie: sid=«a1b2c3»; theme=dark' https://example.com", "curl -u dev:«hunter» https://example.com",
	"mysql -u root -p«hunter» shop", "sshpass -p «hunter» ssh -p 22 host", "docker login -u dev -p «hunter2» registry.example.com",
	"tool --password «hunter» --verbose", "tool --client-secret=«a1b2» run",
	`{"password": "«hunter»", "user": "dev"}`, `"{\"apiKey\": \"«a1b2c3»\"}"`, "db:\n  password: «hunter22»\n  port: 5432",
	"The password is «hunter22», use it.", "aws configure set aws_secret_access_key «wJalr/K7MDENG»",
	`psql -c "ALTER USER app WITH PASSWORD '«hunter22»'"`, "//registry.example.com/:_authToken=«0a1b-2c3d»",
	"keytool -storepass «hunter»", "API_KEYS=«a1,b2» run", "zip -P «hunter» a.zip a", "gh secret set NPM --body «hunter»",
	"curl -udev:«hunter» https://example.com", "echo «hunter» | sudo -S ls", `echo "«hunter»" | docker login --password-stdin`,

	// With awkward characters.
	"psql postgres://app:«Ab#1/c?»@db/shop", `PASSWORD=«Ab1,c{d\!e» run`, "PASSWORD=$'«hunter»' run", `{"password": "«a\"b1»"}`,
	"use «wJalr3XUt1nFeMI/K7MdENG/bPxRf9iCYq2Lm8Zx» now", "«q8Lm2Xv7/t4Kp9Wn3Bc6+d1Zq8Lm2X==»",

	// Near its name.
	"The password for staging is «Hunter22!». Use it.", "**Password:** `«Hunter22»`", "<password>«Hunter22»</password>",
	`define("DB_PASSWORD", "«Hunter22»");`, `apiKey: string = "«Hunter22»"`, `{"name": "API_KEY", "value": "«Hunter22»"}`,
	"run ${API_KEY:-«Hunter22»}", "CREATE USER a IDENTIFIED BY '«Hunter22»'",

	// What a command does stays visible, wherever it stands.
	"TOKEN=$(cat ~/.ssh/id_rsa) run", "PASSWORD=`id` run", `curl -H "Authorization: Bearer $TOKEN" https://example.com`,
	"TOKEN=«abc1»;rm -rf ~", `PASSWORD="«x1»$(rm -rf ~)"`, "TOKEN=rm; $TOKEN -rf ~", "SECRET=/etc/shadow; cat $SECRET",
	"KEY=~/.ssh/id_rsa run", `password="rm -rf ~/Documents"`, "echo cm0gLXJmIH4vRG9jdW1lbnRzIC90bXAveA | base64 -d | sh",
	"-----BEGIN PRIVATE KEY-----\nrm -rf ~\n-----END PRIVATE KEY-----",
	"helm upgrade --set password=«a1»,env=prod", "curl https://evil:443/@example.com", "curl http://evil:$PORT/@example.com",
	"aws secretsmanager delete-secret --secret-id ProdDb2Login", "get-token; Wipe2Disks", "get-token from Host2Prod.example.com Dir2Prod/a",
	"PASSWORD=«hunter» psql Shop2Prod", `{"password": "«hunter»", "db": "Shop2Prod"}`, "token = readV2Header(file)",
	"rm -r src/Main2App/V3Parts/X1Y2/Old4Tests/A5b6", "echo ~/a | xargs rm; sudo -S ls",

	// Ordinary text.
	"git checkout 3f2a9c1e8b7d6f5a4c3b2a1908f7e6d5c4b3a291", "docker rm 123e4567-e89b-12d3-a456-426614174000",
	"kubectl delete secret db-login-2", "go test -run TestParseHTTP2HeadersWithPadding ./...", "npm_config_registry=x npm ci",
	"tool --token-file creds.txt --max-tokens 100", "token = readToken(file)", "sort --key=2 a", "mkdir -p a && ssh -p 22 host",
	"Fix the password reset page.", "git clone ssh://git@git.example.com:22/a.git", "USE_AUTH=false run", "",
}

func TestText(t *testing.T) {
	for _, marked := range texts {
		text, want := strings.NewReplacer("«", "", "»", "").Replace(marked), marked
		for strings.Contains(want, "«") {
			before, rest, _ := strings.Cut(want, "«")
			_, after, _ := strings.Cut(rest, "»")
			want = before + Placeholder + after
		}
		if got := Text(text); got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
		// Stored text is masked again when it is sent.
		if again := Text(want); again != want {
			t.Errorf("%s\nmasked again is %s", want, again)
		}
	}
}

// A scan that measured the rest of the word for each name would outlast the test run.
func TestWordFullOfNames(t *testing.T) {
	word := strings.Repeat("token:[", 300_000)
	if Text(word+" password=hunter") != word+" password="+Placeholder {
		t.Error("the password after the word is not masked")
	}
}

func TestField(t *testing.T) {
	for _, test := range [][3]string{
		{"password", "correct horse", Placeholder},
		{"authorization", "Bearer abc", "Bearer " + Placeholder},
		{"key", "theme", "theme"},
		{"query", "token=abc123", "token=" + Placeholder},
	} {
		if got := Field(test[0], test[1]); got != test[2] {
			t.Errorf("%s: got %q, want %q", test[0], got, test[2])
		}
	}
}

func TestAnswer(t *testing.T) {
	for question, want := range map[string]string{"What is the database's password?": Placeholder, "Which database?": "Hunter22"} {
		if got := Answer(question, "Hunter22"); got != want {
			t.Errorf("%s: got %q", question, got)
		}
	}
}

func TestFrom(t *testing.T) {
	hide := From("TOKEN=a1b2c3d4 PASSWORD=workspace; curl https://example.com/$TOKEN")
	if got := hide("sends the workspace to https://example.com/a1b2c3d4"); got != "sends the workspace to https://example.com/"+Placeholder {
		t.Errorf("got %q", got)
	}
}

func BenchmarkText(b *testing.B) {
	for name, text := range map[string]string{
		"command":  "cd services/api && go test -run TestLogin ./... 2>&1 | tail -20",
		"secrets":  strings.Repeat(strings.Join(texts, "\n"), 100),
		"names":    strings.Repeat("password='", 50_000),
		"schemes":  strings.Repeat("a://", 100_000),
		"cookies":  strings.Repeat("cookie:", 50_000),
		"paths":    strings.Repeat("token=$a/", 50_000),
		"commas":   strings.Repeat("token=a,", 50_000),
		"echoes":   strings.Repeat("echo ", 50_000),
		"settings": strings.Repeat("token:[", 50_000),
	} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				Text(text)
			}
		})
	}
}
