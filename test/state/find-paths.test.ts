import assert from "node:assert/strict";
import { findPaths } from "../../state/paths/find-paths";

const r = String.raw;

function pathsIn(text, { holder = "value", folders = [] as string[], ...held } = {}) {
  return [...findPaths({ text, holder: () => ({ exact: holder, shown: holder }), ...held }, folders)].map(
    ({ path }) => path,
  );
}

/** Each line is a text in which the paths to find stand between « and ». */
function table(title, lines: string, context = {}) {
  describe(title, () => {
    for (const line of lines.trim().split(/\n\s*/)) {
      const marked = line.replaceAll("⏎", "\n");
      const expected = Array.from(marked.matchAll(/«(.*?)»/g), (match) => match[1]);
      it(`${expected.length > 0 ? "finds" : "passes"} ${line}`, () =>
        assert.deepEqual(pathsIn(marked.replace(/[«»]/g, ""), context), expected));
    }
  });
}

describe("finding machine paths", () => {
  table(
    "in home folders",
    r`
    «/home/dana/shop»
    «/Users/dana/shop/a.yaml»
    «/Users/zoë/项目/red.yaml»
    «/home/dana@corp.example/shop»
    «/home/dana2/.kube/config»
    «/home/2dana/shop»
    «/var/home/dana/shop»
    «/export/home/dana/shop»
    «/usr/home/dana/shop»
    «/mnt/c/Users/dana/shop»
    «/c/Users/dana»
    «/Volumes/Data/Users/dana/shop»
    «C:\Users\dana\shop\a.sql»
    «c:/users/dana/shop»
    «C:\Users\dana»
    «C:\\Users\\dana\\shop»
    «\\?\C:\Users\dana\shop»
    /home/widgets
    /home/widgets/
    /Users/search
    /users/dana/repos
    /api/home/dana/shop
    /api/Users/dana/shop
    /Users/2819c223-7f76-453a-919d-413861904646/groups
    /Users/42/groups
    /Users/%s/groups
    /Users/.search/all
    /Users/:id/groups
    /Users/{id}/groups
    /Users/dana@example.test/report
    /Users/Shared/data
    /home/$USER/shop
    /home/ubuntu/app/releases
    /home/ec2-user/.ssh/config
    /home/site/wwwroot/start.sh
    /home/runner/_work
    /root/.bashrc
    C:\Users\Administrator\setup.ps1
    C:\Users\Public\Desktop
  `,
  );

  table(
    "in personal Windows folders on any drive",
    r`
    «D:\dana\Documents»
    «e:/Dana Lee/desktop/shop»
    «D:\Profiles\dana\Downloads\a.zip»
    «C:\Documents and Settings\dana\My Documents\a»
    «D:\dana\OneDrive - Acme\shop»
    «D:\OneDrive\shop»
    «D:\dana\source\repos\shop»
    «/mnt/d/dana/Documents/shop»
    «/d/dana/Documents/shop»
    /v/acme/documents/42
    D:\dana\Documentation
    D:\Downloads\setup.exe
    D:\data\Documents\a
    D:\Shares\Documents\a
    D:\azureuser\Desktop\a
    C:\inetpub\Downloads\a
    C:\Windows\Downloads\a
    C:\Users\Public\Documents\a
  `,
  );

  table(
    "in JSON text",
    r`
    {"script":"set -e\n«/home/dana/run.sh»\t«/home/dana/b»\r\n«/home/dana/c»"}
    {\"script\":\"set -e\\n«/home/dana/run.sh»\"}
    {"script":"cd a\u0026\u0026«/home/dana/run.sh»"}
    {"script":"echo\n«C:\\Users\\dana\\new»\nhunter2\n«C:\\Users\\dana\\b»"}
    {"script":"curl https://example.test\n«/home/dana/a»"}
    {"script":"ssh host true\ncat «/home/dana/a»"}
    {"there":"ssh host true","here":"«/home/dana/a»"}
    {"script":"set -e\nssh host ls /home/dana/a"}
    {"manifest":"name: a\nmountPath: /home/dana/data"}
    {\"mountPath\":\"/home/dana/data\"}
    {"script":"set -e\n/usr/bin/run\nbin/home/dana/a"}
    ssh -i «C:\Users\nina\key» host ls /home/dana/a
  `,
  );

  table(
    "in CI workspaces",
    r`
    «/home/runner/work/shop/shop/db»
    «/Users/runner/work»
    «/home/runner/_work/shop/shop»
    «/azp/agent/_work/12/s/infra»
    «/__w/shop/shop»
    «/github/workspace»
    «/drone/src/infra»
    «/opt/hostedtoolcache/node/bin»
    «/opt/atlassian/pipelines/agent/build/infra»
    «/var/lib/jenkins/workspace/shop»
    «/var/jenkins_home/workspace/shop»
    «/home/jenkins/workspace/shop»
    «/home/jenkins/agent/workspace/shop»
    «/var/lib/buildkite-agent/builds/a»
    «/codebuild/output/src1/src»
    «/opt/buildagent/work/a1»
    «/builds/acme/shop»
    «/workspaces/shop/web»
    «D:\a\shop\shop»
    «C:\GitLab-Runner\builds\a»
    «D:\projects\shop\a.sql»
    «C:\src\shop»
    /home/runner/worker/a
    /github/workspaces
    /builds/123/logs
    /builds/latest
    /api/builds/acme/shop
    /workspaces/42/members
    /data/_work/a/b
    D:\data\db
    D:\development
    C:\inetpub\wwwroot\a
    C:\Program Files\Git\bin
  `,
  );

  table(
    "on network shares",
    r`
    «\\fs01\team\net.yaml»
    «\\\\fs01\\team\\net.yaml»
    \\.\pipe\docker_engine
    \\acct.file.core.windows.net\share\a
    \\nfirst\\tsecond
    \\d+\\s
    //cdn.example.test/home/dana/a.js
  `,
  );

  table(
    "in temporary folders",
    r`
    «/var/folders/zz/k2m4x0qd/T/a»
    «/private/var/folders/zz/k2»
    «/tmp/build-lPz1J0»
    «/private/tmp/bundle-Qx81Lw/index.js»
    «/var/tmp/shop/out-aB3xYz»
    «/tmp/tmpk3f9_abc.json»
    «/tmp/tmp.X4jd9Qw2Lp»
    «/tmp/tmp-1234-abc»
    «/tmp/test-3941011707/a»
    «/tmp/a3f9c2d1/a»
    «/tmp/x-a1b2c3»
    «C:\Temp\build-lPz1J0»
    «C:\Windows\Temp\build-lPz1J0»
    /tmp
    /tmp/marker.json
    /tmp/demo1/a.yaml
    /tmp/buildOutput2/README
    /tmp/myFile.txt
    /tmp/myTempDir/getS3Object/myBigQueryAPI
    /tmp/k8sConfigDir/ssmAgentV2/optionA/AWSCLIV2.pkg
    /tmp/Dockerfile
    /tmp/tmpdownload
    /tmp/backup-20240101.tar
    /tmp/ec2user/k8sconfig/python311
    /tmp/awscliv2.zip
    /tmp/AmazonCloudWatchAgent.rpm
    /var/folders
    /data/tmp/build-lPz1J0
  `,
  );

  table(
    "in package folders",
    r`
    «/srv/build/infra/node_modules/pkg/a.yaml»
    «/tmp/demo1/node_modules/pkg»
    «/root/infra/node_modules»
    «/home/ubuntu/infra/node_modules/pkg/a.yaml»
    «/opt/infra/node_modules/pkg/a.yaml»
    «/app/node_modules/@pulumi/eks/cni/a.yaml»
    «/srv/infra/venv/lib/python3.11/site-packages/pkg/a»
    «/srv/infra/.yarn/cache/pkg.zip»
    «/srv/.pnpm-store/v3»
    «/application/node_modules/pkg»
    «E:\infra\node_modules\pkg»
    «/nix/store/0123456789abcdfghijklmnpqrsvwxyz-jq/bin/jq»
    cat «/srv/infra/node_modules/pkg/a.yaml»
    /node_modules/pkg/a
    /srv/node_modules_old/a
    /app/node_modules/pkg/a
    /usr/src/app/node_modules/pkg
    /usr/local/lib/node_modules/npm
    /opt/nodejs/node_modules/pkg
    /var/task/node_modules/@pulumi/aws
    /home/node/app/node_modules/pkg
    /home/ubuntu/app/node_modules/.bin/pm2
    node /home/ubuntu/app/node_modules/pm2/cli.js
    /opt/tool/node_modules/pkg/cli.js --help
    node_modules/pkg/a.yaml
    ../../home/dana/node_modules/pkg
  `,
  );

  table(
    "among other text",
    r`
    psql --file=«/home/dana/a.sql» --password=hunter2
    cc -I«/home/dana/include» «/home/dana/a.c»;ls
    {"key":"«/home/dana/a»","token":"hunter2"}
    {\"key\":\"«C:\\Users\\dana\\a»\"}
    curl -d @«/home/dana/a.json»
    cat<«/home/dana/a»>«/home/dana/b»
    Error: x⏎    at run («/home/dana/index.js»:43:10)
    See «/home/dana/notes».
    /usr/bin:«/home/dana/bin»:/bin
    PATH=$PATH:«/home/dana/bin»
    «/home/dana/deploy.sh» hunter/two
    «/home/dana/bin/deploy» hunter/two
    «/home/dana/deploy» wJalr/K7MDENG
    «/home/dana/shop» /etc/hosts
    «/Users/Dana Lee/My Shop 2/net.yaml»
    «C:\Users\O'Brien\OneDrive - Acme\a.sql»
    cat "«/Users/dana/my shop/a»" b
    cat «/Users/dana/my» shop/a
    Steps:⏎Run a:	b
    a/home/dana/shop
    ~/shop/a and $HOME/shop/a and ./home/dana/a
    /* /bin/sh /dev/null /etc/hosts /var/task/a /opt/bin/convert
  `,
  );

  table(
    "in URLs",
    r`
    file://«/Users/dana/api.yaml»
    file://localhost«/home/dana/a»
    file:«/home/dana/a»
    file:///«C:/Users/dana/a»
    file://«C:/Users/dana/a»
    sqlite:///«/home/dana/db.sqlite»
    unix://«/home/dana/.docker/run/docker.sock»
    https://example.test «/home/dana/a»
    https://example.test/home/dana/a?next=/home/dana/b
    http://localhost/home/dana/a
    s3://bucket/home/dana/a
    file:///etc/hosts
  `,
  );

  table(
    "beside other machines",
    r`
    ssh host mkdir -p /home/dana/app
    ssh -i «/home/dana/.ssh/key» host "cd /srv && ls /home/dana/app" < «/home/dana/input»
    ssh host true && cat «/home/dana/a»
    ssh host true⏎cat «/home/dana/a»
    ssh-keygen -f «/home/dana/key»
    scp «/home/dana/a» host:/home/dana/b
    kubectl --kubeconfig «/home/dana/kube» -n web exec pod -- ls /home/dana/a
    kubectl exec --kubeconfig=«/home/dana/kube» pod -- ls
    docker exec web ls /home/dana/a
    docker run -v «/home/dana/a»:/home/dana/b --volume=«/home/dana/c»:/home/dana/d image
    mountPath: /home/dana/data
    {"remotePath": "/home/dana/data"}
    WORKDIR /home/dana/app
    GET /home/widgets/all
    <a href="/home/widgets/all">
  `,
  );

  for (const holder of [
    "remoteDir",
    "cfg.containerPath",
    "mountPoints[0]",
    "route",
    "routes.list",
    "endpoints[1]",
    "baseUrl",
    "fetch()",
    "get()",
  ]) {
    table(`held in ${holder}`, "/home/dana/shop\n«/srv/infra/node_modules/pkg»\nfile://«/home/dana/shop»", {
      holder,
    });
  }
  table("held as a route, but with an extension", "«/home/dana/a.yaml»", { holder: "url" });
  for (const holder of ["remoteStateFile", "routesDir", "target", "urlFile", "prefetch()"])
    table(`held in ${holder}`, "«/home/dana/shop»", { holder });
  for (const holder of ["home", "cwd", "env.HOME", "cfg.homeDir", "user_home"])
    table(`held in ${holder}`, "«/home/dana»\n/home/ubuntu", { holder });
  for (const holder of ["page", "pages.home", "homePage", "HOME_PAGE"])
    table(`held in ${holder}`, "/home/dana", { holder });

  table("after another string", "/home/dana/shop\n/a «/home/dana/shop»", { isContinuation: true });

  table(
    "in a property that is a local path",
    r`
    «/tmp/demo1»
    «/srv/build/web»
    «/home/ubuntu/shop»
    «/root/.kube/config»
    «E:\data\web»
    «/etcetera/a»
    /tmp/
    /workspace
    /etc/rancher/k3s/k3s.yaml
    /var/run/secrets/token
    /usr/share/charts
    C:\Windows\System32
    C:\Program Files\Helm\charts
    server: /srv/build/web
  `,
    { isLocalPath: true, holder: "remoteDir" },
  );

  table(
    "in the project's own folder",
    r`
    «/srv/my shop»
    cat «/srv/my shop/a.yaml» b
    /srv/my shopping/a
    /srv/my
  `,
    { folders: ["/srv/my shop"] },
  );

  it("decodes a file URL, and only that", () => {
    assert.deepEqual(pathsIn("file:///Users/dana/My%20Shop/100%.yaml /Users/dana/a%20b"), [
      "/Users/dana/My Shop/100%.yaml",
      "/Users/dana/a%20b",
    ]);
  });

  it("ends a path at a control character or a colour directive", () => {
    assert.deepEqual(pathsIn("/home/dana/a\u001b[2J /home/dana/b<{%fg 1%}>"), [
      "/home/dana/a",
      "/home/dana/b",
    ]);
  });

  it("looks at no more of a path than any system allows", () => {
    assert.deepEqual(pathsIn(`/home/dana/${"a".repeat(9000)}`), [`/home/dana/${"a".repeat(4085)}`]);
  });
});
