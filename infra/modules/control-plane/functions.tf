locals {
  functions = {
    # One message brings up to 50 changes.
    ingest  = { timeout = 300, concurrency = 20, least = var.warm_instances, most = var.max_instances }
    step    = { timeout = 300, concurrency = 80, least = var.warm_instances, most = var.max_instances }
    sweep   = { timeout = 300, concurrency = 1, least = 0, most = 1 }
    collect = { timeout = 540, concurrency = 1, least = 0, most = 1 }
  }
  schedules = { sweep = "* * * * *", collect = "*/5 * * * *" }

  # Cloud Run's deterministic form, since `step` must be told its own URL before it exists.
  urls = {
    for name in keys(local.functions) :
    name => "https://cloudtether-${name}-${data.google_project.this.number}.${var.region}.run.app"
  }

  settings = {
    GOOGLE_CLOUD_PROJECT           = var.project
    CLOUDTETHER_DATABASE           = google_firestore_database.this.name
    CLOUDTETHER_TASK_QUEUE         = "projects/${var.project}/locations/${var.region}/queues/${google_cloud_tasks_queue.steps.name}"
    CLOUDTETHER_STEP_URL           = local.urls.step
    CLOUDTETHER_INVOKER            = google_service_account.invoker.email
    CLOUDTETHER_ACCOUNT            = google_service_account.functions.email
    CLOUDTETHER_QUOTAS             = jsonencode([for quota in var.quotas : { for key, value in quota : key => value if value != null }])
    CLOUDTETHER_EVENTS_TOPIC       = local.topics.events
    CLOUDTETHER_DEAD_LETTER_TOPIC  = local.topics.dead-letters
    CLOUDTETHER_AUDIT_SUBSCRIPTION = "projects/${var.project}/subscriptions/${local.audit_subscription}"
    CLOUDTETHER_GC_GRACE_SECONDS   = var.collector.grace_seconds
    CLOUDTETHER_GC_MOST_DELETIONS  = var.collector.most_deletions
    LOG_LEVEL                      = var.log_level
  }
}

resource "google_storage_bucket" "source" {
  project                     = local.project
  name                        = "cloudtether-source-${data.google_project.this.number}"
  location                    = var.region
  uniform_bucket_level_access = true
  public_access_prevention    = "enforced"
}

# Named after its content, so that new code is deployed and the same code is not.
resource "google_storage_bucket_object" "source" {
  bucket = google_storage_bucket.source.name
  name   = "functions-${filesha256(var.functions_zip)}.zip"
  source = var.functions_zip

  lifecycle {
    create_before_destroy = true
  }
}

resource "google_cloudfunctions2_function" "this" {
  for_each = local.functions

  project  = local.project
  location = var.region
  name     = "cloudtether-${each.key}"

  build_config {
    runtime           = "nodejs24"
    entry_point       = each.key
    service_account   = google_service_account.builder.name
    docker_repository = google_artifact_registry_repository.images.id

    source {
      storage_source {
        bucket = google_storage_bucket_object.source.bucket
        object = google_storage_bucket_object.source.name
      }
    }
  }

  service_config {
    service_account_email            = google_service_account.functions.email
    ingress_settings                 = "ALLOW_INTERNAL_ONLY"
    available_cpu                    = "1"
    available_memory                 = "1Gi"
    timeout_seconds                  = each.value.timeout
    max_instance_request_concurrency = each.value.concurrency
    min_instance_count               = each.value.least
    max_instance_count               = each.value.most
    environment_variables            = local.settings
    direct_vpc_egress                = var.vpc == null ? null : "VPC_EGRESS_PRIVATE_RANGES_ONLY"

    secret_environment_variables {
      key        = "CLOUDTETHER_KEY_RING"
      project_id = data.google_project.this.number
      secret     = var.sealing_key.secret
      version    = var.sealing_key.version
    }

    dynamic "direct_vpc_network_interface" {
      for_each = var.vpc[*]
      content {
        network    = var.vpc.network
        subnetwork = var.vpc.subnetwork
        tags       = var.vpc.tags
      }
    }
  }

  depends_on = [
    google_artifact_registry_repository_iam_member.builder,
    google_firestore_field.index,
    google_project_iam_member.builder,
    google_project_iam_member.functions_use_database,
    google_pubsub_topic_iam_member.functions_publish,
    google_secret_manager_secret_iam_member.functions_read_keys,
  ]
}

# A binding, so that any other caller is removed: `ingest` believes what its caller says of a message's origin.
resource "google_cloud_run_v2_service_iam_binding" "invoker" {
  for_each = google_cloudfunctions2_function.this

  project  = local.project
  location = var.region
  name     = each.value.name
  role     = "roles/run.invoker"
  members  = [google_service_account.invoker.member]
}

resource "google_cloud_tasks_queue" "steps" {
  project  = local.project
  location = var.region
  name     = "cloudtether-steps"

  rate_limits {
    max_dispatches_per_second = 500
    max_concurrent_dispatches = min(5000, var.max_instances * local.functions.step.concurrency)
  }

  # A task that runs out of attempts is no loss: `sweep` finds its record.
  retry_config {
    max_attempts = 20
    min_backoff  = "1s"
    max_backoff  = "60s"
  }
}

resource "google_cloud_tasks_queue_iam_member" "functions_enqueue" {
  project  = local.project
  location = var.region
  name     = google_cloud_tasks_queue.steps.name
  role     = "roles/cloudtasks.enqueuer"
  member   = google_service_account.functions.member
}

resource "google_cloud_scheduler_job" "this" {
  for_each = local.schedules

  project          = local.project
  region           = var.region
  name             = "cloudtether-${each.key}"
  schedule         = each.value
  attempt_deadline = "${local.functions[each.key].timeout}s"

  http_target {
    http_method = "POST"
    uri         = "${local.urls[each.key]}/"

    oidc_token {
      service_account_email = google_service_account.invoker.email
      audience              = local.urls[each.key]
    }
  }

  depends_on = [google_cloud_run_v2_service_iam_binding.invoker]
}
