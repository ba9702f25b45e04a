variable "project" {
  description = "The id of a project that holds nothing but the control plane."
  type        = string
}

variable "region" {
  description = "Where the functions, the queue, the schedules and the images are."
  type        = string
}

variable "functions_zip" {
  description = "The path of functions.zip, which `npm run package` builds."
  type        = string
}

variable "sealing_key" {
  description = "What `cloudtether keys` prints. The private keys stay in Secret Manager, and out of the state."
  type        = object({ secret = string, version = string, public_key = string })

  validation {
    condition     = can(regex("^[0-9]+$", var.sealing_key.version))
    error_message = "The version must be a number. With `latest`, running instances would hold different key rings."
  }
  validation {
    condition     = can(jsondecode(var.sealing_key.public_key).kid) && !can(jsondecode(var.sealing_key.public_key).d)
    error_message = "public_key must be a public JWK, as `cloudtether keys show` prints it."
  }
}

variable "tenant_accounts" {
  description = "The emails of the service accounts that the functions may impersonate, for all clusters together."
  type        = set(string)
  default     = []
}

variable "cluster_projects" {
  description = "The projects of the GKE clusters, in which the collector checks whether they still exist."
  type        = set(string)
  default     = []
}

variable "audit_scopes" {
  description = "Where outside changes are repaired within seconds: projects/ID, folders/NUMBER or organizations/NUMBER."
  type        = set(string)
  default     = []

  validation {
    condition     = alltrue([for scope in var.audit_scopes : can(regex("^(projects/[^/]+|(folders|organizations)/[0-9]+)$", scope))])
    error_message = "Each scope must be projects/ID, folders/NUMBER or organizations/NUMBER."
  }
}

variable "vpc" {
  description = "Direct VPC egress, by which the functions reach databases on private addresses."
  type        = object({ network = string, subnetwork = string, tags = optional(list(string)) })
  default     = null
}

variable "firestore_location" {
  description = "A region, or a multi-region such as eur3. The default is `region`. It cannot be changed later."
  type        = string
  default     = null
}

variable "delete_protection" {
  description = "Keeps the database from being deleted. It records which cloud resources are managed, and by whom."
  type        = bool
  default     = true
}

variable "warm_instances" {
  description = "Idle instances of `ingest` and of `step`. They are billed, and spare a change the cold start."
  type        = number
  default     = 0
}

variable "max_instances" {
  description = "The most instances of `ingest` and of `step`. Each handles 20 messages or 80 tasks at once."
  type        = number
  default     = 12
}

variable "quotas" {
  description = "API quotas that differ from Google's defaults, in calls a minute."
  type = list(object({
    project = optional(string)
    api     = optional(string)
    read    = optional(number)
    write   = optional(number)
  }))
  default = []
}

variable "collector" {
  description = "How long a cluster must be gone before its resources are collected, and how many one run may delete."
  type        = object({ grace_seconds = optional(number, 86400), most_deletions = optional(number, 200) })
  default     = {}
}

variable "notification_channels" {
  description = "The ids of the Cloud Monitoring channels that alerts go to."
  type        = list(string)
  default     = []
}

variable "log_level" {
  description = "debug, info, warn or error."
  type        = string
  default     = "info"

  validation {
    condition     = contains(["debug", "info", "warn", "error"], var.log_level)
    error_message = "The level must be debug, info, warn or error."
  }
}
